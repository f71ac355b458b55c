import type { Slider as SliderControl } from "../../engine/messages";
import { TypedValue } from "./TypedValue";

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
  const stop = stopOf(control.stops, value);
  return (
    <>
      <TypedValue control={control} value={value} onValue={onValue} />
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
