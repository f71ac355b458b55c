import { symbol } from "d3-shape";
import type { Mark, Picture, Tone } from "../engine/messages";
import { useScrollStop } from "./scrollStop";
import { colourOf, rampColour, shapeOf } from "./tones";

export function Swatch({ tone, mark = "dot" }: { tone: Tone; mark?: Mark }) {
  const colour = colourOf(tone);
  const stroked = { fill: "none", stroke: colour, "stroke-width": 1.5 };
  const shape = symbol(shapeOf(tone), 50)() ?? "";
  const drawings = {
    dot: <path d={shape} fill={colour} />,
    hollow: <path d={shape} {...stroked} transform="scale(0.9)" />,
    centre: <path d={shape} fill={colour} stroke="var(--ink)" stroke-width={1.2} transform="scale(1.3)" />,
    ring: <circle r={6} {...stroked} />,
    cross: <path d="M-4-4L4 4M-4 4L4-4" {...stroked} />,
    line: <path d="M-8 0H8" {...stroked} stroke-width={2.5} />,
    dash: <path d="M-8 0H8" {...stroked} stroke-dasharray="4 2" />,
    box: <rect x={-5} y={-5} width={10} height={10} fill={colour} />,
  };
  return (
    <svg class="swatch" width={16} height={16} viewBox="-8 -8 16 16" aria-hidden="true">
      {drawings[mark]}
    </svg>
  );
}

const RAMP_STEPS = Array.from({ length: 16 }, (_, index) => index);

export function Legend({ legend, ramp }: Pick<Picture, "legend" | "ramp">) {
  const list = useScrollStop<HTMLUListElement>();
  if (legend.length === 0 && !ramp) return null;
  return (
    <ul ref={list} class="legend">
      {ramp && (
        <li class="ramp">
          <span>{ramp.label}</span>
          <span class="ramp-scale">
            <span>{ramp.low}</span>
            <svg
              width={64}
              height={10}
              viewBox="0 0 64 10"
              preserveAspectRatio="none"
              role="img"
              aria-label="to"
            >
              {RAMP_STEPS.map((step) => (
                <rect key={step} x={4 * step} width={4.5} height={10} fill={rampColour(step / 15)} />
              ))}
            </svg>
            <span>{ramp.high}</span>
          </span>
        </li>
      )}
      {legend.map(({ label, tone, mark }) => (
        <li key={`${label} ${tone} ${mark}`}>
          <Swatch tone={tone} mark={mark} />
          <span>{label}</span>
        </li>
      ))}
    </ul>
  );
}
