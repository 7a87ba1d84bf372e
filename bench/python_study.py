"""The study's analyses in scikit-learn and EconML, as the baseline for `cera analyze`.

Its forests are the study's: 100 full trees on one core.
It draws no figure and gives no interval, which favours it.
"""

import json
import sys

import numpy as np
import pandas as pd
from econml.dml import LinearDML
from econml.metalearners import SLearner, TLearner, XLearner
from scipy import stats
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import LassoCV, LinearRegression, LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.neighbors import NearestNeighbors
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

GROUP = "is_cuda_related"
HOURS = "time_to_resolution_hours"
COVARIATES = [
    "has_code_block",
    "code_block_count",
    "question_length",
    "has_error_trace",
    "views",
    "hour_of_day",
]


def describe(table: pd.DataFrame) -> dict[str, float]:
    timed = table.dropna(subset=[HOURS])
    table.groupby(GROUP).describe()
    return {
        "duplicates": table.duplicated().sum(),
        "correlation": table.corr(numeric_only=True).loc["views", HOURS],
        "anova": stats.f_oneway(*(part for _, part in timed.groupby("category_id")[HOURS])).pvalue,
        "welch": stats.ttest_ind(*(part for _, part in timed.groupby(GROUP)[HOURS]), equal_var=False).pvalue,
        "chi_square": stats.chi2_contingency(pd.crosstab(table[GROUP], table["is_resolved"])).pvalue,
    }


def predict(resolved: pd.DataFrame) -> dict[str, float]:
    columns = resolved[[GROUP, *COVARIATES, "reply_count"]].astype(float)
    curved = columns.assign(
        both=columns[GROUP] * columns["has_code_block"], square=columns["question_length"] ** 2
    )
    scores = {}
    for name, model, chosen in (
        ("simple", LinearRegression(), columns[[GROUP]]),
        ("multiple", LinearRegression(), columns),
        ("polynomial", LinearRegression(), curved),
        ("lasso", make_pipeline(StandardScaler(), LassoCV(cv=5)), curved),
    ):
        past, future, known, actual = train_test_split(chosen, resolved[HOURS], test_size=0.2, random_state=0)
        scores[name] = model.fit(past, known).score(future, actual)
    return scores


def forest() -> RandomForestRegressor:
    return RandomForestRegressor(100, random_state=0)


def estimate_effects(resolved: pd.DataFrame) -> dict[str, float]:
    covariates = pd.get_dummies(
        resolved[[*COVARIATES, "category_id"]], columns=["category_id"], drop_first=True
    )
    x = StandardScaler().fit_transform(covariates)
    y = resolved[HOURS].to_numpy()
    treated = resolved[GROUP].to_numpy()
    chance = LogisticRegression().fit(x, treated).predict_proba(x)[:, 1:]
    distance, nearest = NearestNeighbors(n_neighbors=1).fit(chance[~treated]).kneighbors(chance[treated])
    effects = {
        "raw": y[treated].mean() - y[~treated].mean(),
        "matching": np.mean((y[treated] - y[~treated][nearest[:, 0]])[distance[:, 0] <= 0.1]),
    }
    for name, learner in (
        ("s_learner", SLearner(overall_model=forest())),
        ("t_learner", TLearner(models=forest())),
        ("x_learner", XLearner(models=forest())),
        ("dml", LinearDML(model_y=forest(), model_t=forest(), random_state=0)),
    ):
        learner.fit(y, treated.astype(int), X=x)
        effects[name] = learner.effect(x).mean()
    return effects


def main(path: str) -> None:
    table = pd.read_csv(path)
    resolved = table[table[HOURS] <= table[HOURS].quantile(0.99)]
    print(json.dumps([describe(table), predict(resolved), estimate_effects(resolved)], default=float))


if __name__ == "__main__":
    main(sys.argv[1])
