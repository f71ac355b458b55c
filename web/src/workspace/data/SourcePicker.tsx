/** The made-up patterns as thumbnails, the examples, and the user's own file. */
import { colourOf } from "../../charts/tones";
import type { Source } from "../../engine/messages";
import { catalog, sourceNamed } from "../../state/catalog";
import { useStore } from "../../state/store";
import { Icon } from "../../ui/Icon";
import { useFit } from "../shared/fit";
import { useAllowed } from "../shared/hidden";
import { choosingSource } from "../shared/setup";
import { choosingToDraw } from "../stage/drawing/choosing";
import { OpenFile } from "./OpenFile";

const TILES = catalog.sources.filter((source) => source.kind === "generator" || source.kind === "drawn");
const EXAMPLES = catalog.sources.filter((source) => source.kind === "example");

function Thumbnail({ points }: { points: NonNullable<Source["thumbnail"]> }) {
  const tones = [...new Set(points.map(([, , tone]) => tone))];
  const dots = (tone: number) =>
    points.map(([x, y, own]) => (own === tone ? `M${x} ${100 - y}h0` : "")).join("");
  return (
    <svg viewBox="-6 -6 112 112" aria-hidden="true" stroke-width={7} stroke-linecap="round">
      {tones.map((tone) => (
        <path key={tone} d={dots(tone)} stroke={colourOf(tone)} />
      ))}
    </svg>
  );
}

// Made once, so that Preact passes over them at every move of a slider.
const PICTURES = TILES.map(({ id, thumbnail }) =>
  thumbnail ? <Thumbnail key={id} points={thumbnail} /> : <Icon key={id} name="pen" />,
);

export function SourcePicker() {
  const store = useStore();
  const fit = useFit();
  const isAllowed = useAllowed();
  const swapsHiddenModel = (source: Source) => {
    const { model } = choosingSource(store.settings.value, fit, source);
    return model !== undefined && !isAllowed({ model });
  };
  const choose = (source: Source | undefined) => {
    if (!source || source === fit.source) return;
    const choosing = source.kind === "drawn" ? choosingToDraw : choosingSource;
    store.change(choosing(store.settings.peek(), fit, source));
  };
  return (
    <>
      <div class="tiles">
        {TILES.map((source, index) => (
          <button
            key={source.id}
            type="button"
            data-source={source.id}
            title={source.about}
            aria-pressed={source === fit.source}
            disabled={swapsHiddenModel(source)}
            onClick={() => choose(source)}
          >
            {PICTURES[index]}
            {source.kind === "drawn" ? "Draw" : source.name}
          </button>
        ))}
      </div>
      <div class="pair">
        <select
          data-param="data"
          aria-label="Example data"
          value={fit.source?.kind === "example" ? fit.source.id : ""}
          onChange={(event) => choose(sourceNamed(event.currentTarget.value))}
        >
          <option value="" disabled>
            Real examples
          </option>
          {EXAMPLES.map((source) => (
            <option key={source.id} value={source.id} disabled={swapsHiddenModel(source)}>
              {source.name}
            </option>
          ))}
        </select>
        <OpenFile />
      </div>
    </>
  );
}
