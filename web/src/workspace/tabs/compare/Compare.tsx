import { Figure } from "../../../charts/Figure";
import type { Comparison, Gallery, Picture } from "../../../engine/messages";
import { groupOf, only, useStore } from "../../../state/store";
import { SaveMenu } from "../../export/SaveMenu";
import { useFit } from "../../shared/fit";
import { Trouble } from "../../shared/Trouble";
import { AskFirst, useAsked } from "../shared/asking";
import { Menus } from "../shared/Menus";
import { type Findings, useStudy } from "../shared/study";
import { shapesFit } from "../shared/Views";
import { Standings } from "./Standings";
import "../shared/tabs.css";

function galleryOf({ conclusion, thumbnails }: Findings<Comparison>): Gallery | undefined {
  const panels = conclusion.standings.flatMap(({ name, detail, thumbnail }) => {
    const plot = thumbnail === undefined ? null : thumbnails[thumbnail];
    return plot && !("fault" in plot) ? [{ title: detail ? `${name}: ${detail}` : name, plot }] : [];
  });
  if (panels.length === 0) return undefined;
  const planes = new Set(
    panels.map(({ plot }) => [plot.x.label, plot.y.label].filter(Boolean).join(" and ")),
  );
  const caption = `Each model fitted on all the training rows, by ${[...planes].join(", or by ")}. At most 300 points are drawn.`;
  return {
    type: "gallery",
    panels,
    with_axes: false,
    summary: caption,
    caption,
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

function Choices({ options }: Pick<Comparison, "options">) {
  const store = useStore();
  const chosen = store.settings.value["compare.models"]?.split(",").filter(Boolean) ?? [];
  const toggle = (id: string) => {
    const next = chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id];
    store.change({ "compare.models": next.join(",") || null });
  };
  return (
    <fieldset class="choices">
      <legend class="hint">Or choose the models to compare, each at its default settings:</legend>
      {options.map(({ id, name }) => (
        <button
          key={id}
          type="button"
          data-compare={id}
          aria-pressed={chosen.includes(id)}
          onClick={() => toggle(id)}
        >
          {name}
        </button>
      ))}
    </fieldset>
  );
}

export default function Compare() {
  const store = useStore();
  const fitted = only(useFit().settings, shapesFit);
  const settings = { ...fitted, ...only(store.settings.value, (key) => groupOf(key) === "compare") };
  const [isAsked, ask] = useAsked(only(fitted, (key) => groupOf(key) !== "view"));
  const query = useStudy("compare", settings, isAsked);
  if (!query.value) return <Trouble query={query} />;
  const comparison = query.value.conclusion;
  const { pin, suitable, standings } = comparison;
  const compareAll = () => {
    ask();
    store.change(suitable);
  };
  return (
    <div class={query.isStale ? "comparison stale" : "comparison"}>
      <div class="tab-tools">
        <button type="button" class="primary" onClick={compareAll}>
          Compare the suitable models
        </button>
        <button
          type="button"
          aria-disabled={!pin || query.isStale}
          title="Keeps the model on screen, with its settings, in this comparison"
          onClick={() => pin && !query.isStale && store.change(pin)}
        >
          Pin this run
        </button>
        <Menus controls={comparison.controls} />
      </div>
      <Choices options={comparison.options} />
      {query.value.isWaiting && <AskFirst label="Score these models" onAsk={ask} />}
      <Trouble query={query} />
      <div class="comparison-scores" style={{ "--lines": standings.length }}>
        <div>
          <Standings {...comparison} />
          <p class="hint tab-note">{comparison.method}</p>
        </div>
        <Drawn kind="fold_scores" title="Scores by fold" picture={comparison.picture} />
      </div>
      <Drawn kind="side_by_side" title="Side by side" picture={galleryOf(query.value)} />
    </div>
  );
}
