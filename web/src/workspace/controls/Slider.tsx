import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Slider as SliderControl } from "../../engine/messages";
import { hold } from "../../state/activity";

/** Half-typed numbers such as "0." should not be fitted. */
const TYPING_MS = 350;

interface Props {
  id: string;
  control: SliderControl;
  value: string;
  onValue(value: string): void;
}

/** The stop that a value is, or else the nearest number among them. */
function stopOf(stops: string[], value: string): number {
  if (stops.includes(value)) return stops.indexOf(value);
  const distances = stops.map((stop) => Math.abs(Number(stop) - Number(value)));
  return Math.max(0, distances.indexOf(Math.min(...distances.filter(Number.isFinite))));
}

/** A track over the control's stops, and a box in which any other value can be typed. */
export function Slider({ id, control, value, onValue }: Props) {
  const [typed, setTyped] = useState<string>();
  const commit = useRef(() => {});
  commit.current = () => {
    if (typed?.trim() && typed.trim() !== value) onValue(typed.trim());
  };
  useLayoutEffect(() => {
    if (typed === undefined) return;
    const release = hold();
    const timer = setTimeout(() => {
      commit.current();
      release();
    }, TYPING_MS);
    return () => {
      clearTimeout(timer);
      release();
    };
  }, [typed]);
  useLayoutEffect(() => setTyped((text) => (text?.trim() === value ? text : undefined)), [value]);

  const stop = stopOf(control.stops, value);
  return (
    <>
      <input
        class="value"
        data-param={control.key}
        aria-label={`${control.label}, typed`}
        value={typed ?? value}
        autocomplete="off"
        spellcheck={false}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && commit.current()}
        onBlur={() => {
          commit.current();
          setTyped(undefined);
        }}
      />
      <input
        id={id}
        type="range"
        data-slider={control.key}
        aria-valuetext={value}
        aria-describedby={`${id}-help`}
        max={control.stops.length - 1}
        value={stop}
        style={{ "--filled": `${(100 * stop) / (control.stops.length - 1)}%` }}
        onInput={(event) => onValue(control.stops[event.currentTarget.valueAsNumber])}
      />
    </>
  );
}
