import type { JSX } from "preact";
import { capitalised, countOf, longDate, none } from "../../format";
import { Prediction } from "../../sections/Prediction";
import { Shortage } from "../../ui/Chart";
import { parameter } from "../address";
import { useApi } from "../api";
import { useKept } from "../kept";
import { ReportView } from "../ReportView";
import { Loaded, Section, Title } from "../States";
import { Tiles } from "../Tiles";
import type { DraftForecast } from "../types";

const blank = { title: "", body: "", asker: "" };
type Draft = typeof blank;

const wholePercent = (share: number | null): string =>
  share === null ? none : `${Math.round(100 * share)}%`;

function Review({ review }: Pick<DraftForecast, "review">): JSX.Element {
  if (review.shortage) return <Shortage text={review.shortage} />;
  const similar = `${countOf(review.resolved, "resolved thread")} ${review.similar}`;
  if (review.lacks.length === 0) return <p>Nothing that was common in the {similar}.</p>;
  return (
    <>
      <p>Of the {similar}:</p>
      <ul>
        {review.lacks.map(({ words, among_resolved, among_unresolved }) => (
          <li>
            {wholePercent(among_resolved)} had {words}
            {among_unresolved !== null && ` (${wholePercent(among_unresolved)} of the unresolved)`}.
          </li>
        ))}
      </ul>
    </>
  );
}

function Chances({ draft }: { draft: Draft }): JSX.Element {
  const body = JSON.stringify({ ...draft, source: parameter("source"), category: parameter("category") });
  return (
    <Loaded answer={useApi<DraftForecast>("/api/predict", body)} waiting="Learning from the store">
      {({ as_of, source, chances, review, notes }) => (
        <div class="advice">
          <h2>
            If asked {source && `in ${source}`} on {longDate(as_of)}
          </h2>
          <Tiles
            tiles={chances.map(({ label, chance, recent_rate, shortage }) => [
              capitalised(label),
              <>
                {wholePercent(chance)}
                <small>{shortage || `recent threads: ${wholePercent(recent_rate)}`}</small>
              </>,
            ])}
          />
          <h3>What the draft lacks</h3>
          <Review review={review} />
          {notes.map((note) => (
            <p class="quiet">{note}</p>
          ))}
        </div>
      )}
    </Loaded>
  );
}

export function Predict(): JSX.Element {
  const [draft, setDraft] = useKept("typed draft", blank);
  const [sent, setSent] = useKept("sent draft", blank);
  const bound = (name: keyof Draft) => ({
    value: draft[name],
    onInput: (event: JSX.TargetedEvent<HTMLInputElement | HTMLTextAreaElement>) =>
      setDraft({ ...draft, [name]: event.currentTarget.value }),
  });
  const submit = (event: Event): void => {
    event.preventDefault();
    setSent(draft);
  };
  return (
    <>
      <Title>Will a question be answered?</Title>
      <div class="pair draft">
        <form onSubmit={submit}>
          <label class="field whole">
            <span>Title</span>
            <input required {...bound("title")} />
          </label>
          <label class="field whole">
            <span>The question, in Markdown</span>
            <textarea class="mono" rows={9} {...bound("body")} />
          </label>
          <div class="fields">
            <label class="field">
              <span>Your account (optional)</span>
              <input {...bound("asker")} />
            </label>
            <button class="button main">See its chances</button>
          </div>
        </form>
        {sent.title ? (
          <Chances draft={sent} />
        ) : (
          <p class="state quiet">
            Write a draft to see its chances of a reply and of resolution, and what it lacks. The filters for
            source and category say where it would be asked.
          </p>
        )}
      </div>
      <Section title="How well the models predict">
        <ReportView>{(report) => <Prediction report={report} />}</ReportView>
      </Section>
    </>
  );
}
