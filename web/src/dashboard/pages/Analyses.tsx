// The pages that are sections of the static report.

import type { JSX } from "preact";
import { capitalised, count, duration, none, percent, points, range } from "../../format";
import type { ReportProps } from "../../report";
import { Load, Trend } from "../../sections/Activity";
import { Categories } from "../../sections/Categories";
import { Comparison } from "../../sections/Comparison";
import { Describe } from "../../sections/Describe";
import { Findings, Scope } from "../../sections/Overview";
import { Quality } from "../../sections/Quality";
import { Waiting } from "../../sections/Waiting";
import { Estimate } from "../../ui/Table";
import { parameter } from "../address";
import { type Options, Setting } from "../Fields";
import { chosenGroup } from "../Filters";
import { ReportView } from "../ReportView";
import { Section, Title } from "../States";
import { Tiles } from "../Tiles";
import type { PageProps } from "../types";

function Headlines({ report }: ReportProps): JSX.Element {
  const { corpus, survival, first_reply, effects, group_names } = report;
  return (
    <Tiles
      tiles={[
        [
          "Threads",
          <>
            {count(corpus.threads)}
            <small>{count(corpus.resolved)} marked resolved</small>
          </>,
        ],
        [
          `Resolved in ${report.horizon_words}`,
          <Estimate value={survival.groups.all.by_horizon} format={percent} />,
        ],
        [
          "Half of all have a reply within",
          <Estimate value={first_reply.groups.all.median_hours} format={duration} />,
        ],
        [
          `${capitalised(group_names.treated)} against like ones`,
          effects.headline ? (
            <>
              {points(effects.headline.estimate)} points<small>{range(effects.headline, points)}</small>
            </>
          ) : (
            none
          ),
        ],
      ]}
    />
  );
}

export function Overview(): JSX.Element {
  return (
    <>
      <Title>Overview</Title>
      <ReportView>
        {(report) => (
          <>
            <Scope report={report} />
            <Headlines report={report} />
            <Section title="Findings">
              <Findings report={report} />
            </Section>
            <Section title="How long threads wait">
              <Waiting report={report} />
            </Section>
            <Section title="Over time">
              <Trend report={report} />
            </Section>
            {report.category_count > 1 && (
              <Section title="Categories">
                <Categories report={report} />
              </Section>
            )}
            <Section title="Load and people">
              <Load report={report} />
            </Section>
          </>
        )}
      </ReportView>
    </>
  );
}

const horizons: Options = [
  ["1d", "1 day"],
  ["3d", "3 days"],
  ["", "7 days"],
  ["14d", "14 days"],
  ["30d", "30 days"],
  ["90d", "90 days"],
];

export function Effects({ store }: PageProps): JSX.Element {
  const groups: Options = store.groups.map(({ name, treated }) => [name, capitalised(treated)]);
  return (
    <>
      <Title>{`Do ${chosenGroup(store).treated} fare worse?`}</Title>
      <div class="fields">
        <Setting
          name="group"
          label="Compare with the rest"
          options={groups}
          otherwise={store.default_group}
        />
        <Setting name="horizon" label="Resolved within" options={horizons} />
      </div>
      {parameter("only") && (
        <p class="quiet">A comparison needs both groups, so the group filter is not applied here.</p>
      )}
      <ReportView changes={{ only: "", horizon: parameter("horizon") }}>
        {(report) => (
          <>
            <Findings report={report} topics={["effect", "sample", "unmarked", "kinds"]} />
            <Section title="The comparison">
              <Comparison report={report} />
            </Section>
          </>
        )}
      </ReportView>
    </>
  );
}

export function Data(): JSX.Element {
  return (
    <>
      <Title>The data</Title>
      <ReportView>
        {(report) => (
          <>
            <Scope report={report} />
            <Section title="The threads described">
              <Describe report={report} />
            </Section>
            <Section title="Data quality and notes">
              <Quality report={report} />
            </Section>
          </>
        )}
      </ReportView>
    </>
  );
}
