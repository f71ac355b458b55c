/** The pictures that the fit offers for one tab: the cheap ones at once, the costly ones behind them. */
import { useRef } from "preact/hooks";
import type { OfferedView } from "../../../engine/messages";
import { useQuery } from "../../../state/query";
import { groupOf, only, type Settings } from "../../../state/store";
import { useFit } from "../../shared/fit";
import { Card, PictureCard } from "../../stage/PictureCard";
import { AskFirst, useAsked } from "./asking";
import { useStudy } from "./study";
import "./tabs.css";

const AXES = ["view.x", "view.y", "view.axes", "view.frame"];
/** What decides a fit and its plane; not its step, nor what is selected in it. */
export const shapesFit = (key: string) => groupOf(key) !== "view" || AXES.includes(key);

/** The settings once their fit is in. They hold while a threshold or the timeline moves, so long work goes on. */
function useSteadySettings(): Settings | undefined {
  const { settings, settled } = useFit();
  const steady = only(settings, shapesFit);
  const fitted = useRef<string | undefined>(undefined);
  if (settled) fitted.current = JSON.stringify(steady);
  return fitted.current === JSON.stringify(steady) ? steady : undefined;
}

function StudyCard({ kind, title, settings }: OfferedView & { settings?: Settings }) {
  const query = useStudy("learning_curve", settings, true);
  return <Card kind={kind} title={title} query={{ ...query, value: query.value?.conclusion ?? undefined }} />;
}

function SlowCard({ kind, title, place, settings }: OfferedView & { settings?: Settings }) {
  // An explanation needs the fitted model, which another worker would have to fit again.
  const isApart = place !== "explain" && !FROM_FOLDS.includes(kind);
  const query = useQuery("picture", settings && { settings, kind }, isApart);
  return <Card kind={kind} title={title} query={query} />;
}

/** These two share their cross-validation with the model's threshold, so they run where the model is. */
const FROM_FOLDS = ["cost_curve", "lift"];

function CostlyCard(view: OfferedView) {
  const settings = useSteadySettings();
  // Another goal fits nothing again, so what was asked for stays asked for.
  const [isAsked, ask] = useAsked(
    only(useFit().settings, (key) => shapesFit(key) && groupOf(key) !== "goal"),
  );
  if (view.waits && !isAsked) {
    return (
      <section class="card" data-waiting={view.kind}>
        <div class="card-top">
          <h3>{view.title}</h3>
        </div>
        <AskFirst label={`Compute the ${view.title.toLowerCase()}`} onAsk={ask} />
      </section>
    );
  }
  const Kind = view.kind === "learning_curve" ? StudyCard : SlowCard;
  return <Kind {...view} settings={settings} />;
}

/** `otherwise` is said where the model has no picture for this place. */
export function Views({ place, otherwise }: { place: OfferedView["place"]; otherwise: string }) {
  const fit = useFit();
  const { value: run, isStale } = fit.run;
  const data = fit.description.value;
  const views = run?.views.filter((view) => view.place === place) ?? [];
  if (views.length === 0) {
    const words = run
      ? otherwise
      : isStale
        ? "Waiting for the model…"
        : "No model is fitted: see the message above.";
    return <p class="message">{words}</p>;
  }
  const isRewound = run?.timeline && run.timeline.step < run.timeline.count;
  const finished = views.filter((view) => view.costly || view.kind === "partial_dependence");
  return (
    <>
      {data?.is_sample && (
        <p class="hint tab-note">
          These use a random sample of {data.rows_in_use.toLocaleString("en")} of the{" "}
          {data.rows.toLocaleString("en")} rows.
        </p>
      )}
      {isRewound && finished.length > 0 && (
        <p class="hint tab-note">
          Of the finished model, not of this step:{" "}
          {finished.map((view) => view.title.toLowerCase()).join(", ")}.
        </p>
      )}
      <div class={`cards ${place}`}>
        {views.map((view) =>
          view.costly ? (
            <CostlyCard key={view.kind} {...view} />
          ) : (
            <PictureCard key={view.kind} kind={view.kind} title={view.title} />
          ),
        )}
      </div>
    </>
  );
}
