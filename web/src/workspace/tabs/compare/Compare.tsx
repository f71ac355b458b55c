import { Figure } from "../../../charts/Figure";
import type { Comparison, Gallery, Picture } from "../../../engine/messages";
import { groupOf, only, useStore } from "../../../state/store";
import { SaveMenu } from "../../export/SaveMenu";
import { AUTO } from "../../shared/bestModel";
import { useFit } from "../../shared/fit";
import { Trouble } from "../../shared/Trouble";
import { AskFirst, useAsked } from "../shared/asking";
import { Menus } from "../shared/Menus";
import { type Findings, useStudy } from "../shared/study";
import { shapesFit } from "../shared/Views";
import { Choices } from "./Choices";
import { Search } from "./Search";
import { Standings } from "./Standings";
import { Tools } from "./Tools";
import "../shared/tabs.css";

function galleryOf({ conclusion, thumbnails }: Findings<Comparison>): Gallery | undefined {
  const panels = conclusion.standings.flatMap(({ name, detail, thumbnail }) => {
    const plot = thumbnail === undefined ? null : thumbnails[thumbnail];
    if (!plot || "fault" in plot) return [];
    const title = detail ? `${name}: ${detail}` : name;
    return [{ title: plot.caption ? `${title} (${plot.caption})` : title, plot }];
  });
  if (panels.length === 0) return undefined;
  const planes = new Set(
    panels.map(({ plot }) => [plot.x.label, plot.y.label].filter(Boolean).join(" and ")),
  );
  const slices = panels.some(({ plot }) => plot.caption)
    ? " The models use more than these axes, so a background is a slice. Its percentage is the share of points at which it shows the model's own answer."
    : "";
  const caption = `Each model fitted on all the training examples, by ${[...planes].join(", or by ")}. At most 300 points are drawn.${slices}`;
  return {
    type: "gallery",
    panels,
    with_axes: false,
    summary: caption,
    caption,
    hint: "",
    legend: panels[0].plot.legend,
    controls: [],
  };
}

function Drawn({ kind, title, picture }: { kind: string; title: string; picture?: Picture }) {
  if (!picture) return null;
  return (
    <section class={`card ${kind}`}>
      <div class="card-top">
        <h3>{title}</h3>
        <SaveMenu />
      </div>
      <Figure kind={kind} picture={picture} />
    </section>
  );
}

function Results({ findings }: { findings: Findings<Comparison> }) {
  const comparison = findings.conclusion;
  return (
    <>
      <div class="comparison-scores" style={{ "--lines": comparison.standings.length }}>
        <div>
          <Standings {...comparison} />
          <p class="hint tab-note">{comparison.method}</p>
        </div>
        <Drawn kind="fold_scores" title="Scores by fold" picture={comparison.picture} />
      </div>
      <Drawn kind="side_by_side" title="Side by side" picture={galleryOf(findings)} />
    </>
  );
}

export default function Compare() {
  return useStore().settings.value["compare.models"] === AUTO ? <Search /> : <ChosenModels />;
}

function ChosenModels() {
  const store = useStore();
  const fitted = only(useFit().settings, shapesFit);
  const settings = { ...fitted, ...only(store.settings.value, (key) => groupOf(key) === "compare") };
  const [isAsked, ask] = useAsked(only(fitted, (key) => groupOf(key) !== "view"));
  const query = useStudy("compare", settings, isAsked);
  const pin = query.value?.conclusion.pin;
  const { controls = [], suitable } = query.lastConclusion ?? {};
  const compareAll = () => {
    ask();
    if (query.isStopped) query.retry();
  };
  return (
    <div class={query.isStale ? "comparison stale" : "comparison"}>
      <Tools onCompare={compareAll}>
        <button
          type="button"
          aria-disabled={!pin || query.isStale}
          title="Keeps the model on screen, with its settings, in this comparison"
          onClick={() => pin && !query.isStale && store.change(pin)}
        >
          Pin this run
        </button>
        <Menus controls={controls} />
      </Tools>
      <Choices suitable={suitable} />
      {query.value?.isWaiting && <AskFirst label="Score these models" onAsk={ask} />}
      <Trouble query={query} />
      {query.value && <Results findings={query.value} />}
    </div>
  );
}
