/** The box beside a slider. Python reads what is typed, and the settings get only what it understood. */
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { engine } from "../../engine/client";
import type { Slider } from "../../engine/messages";
import { hold, holdUntil } from "../../state/activity";
import { asEngineError } from "../../state/query";

/** Half-typed numbers such as "0." should not be fitted. */
const TYPING_MS = 350;

interface Props {
  control: Slider;
  value: string;
  onValue(value: string): void;
}

export function TypedValue(props: Props) {
  const { key, label, stops, limits } = props.control;
  const faultId = useId();
  const [typed, setTyped] = useState<string>();
  const [fault, setFault] = useState("");
  const latest = useRef(props);
  latest.current = props;
  const reading = useRef<AbortController | undefined>(undefined);
  const understood = useRef<string | undefined>(undefined);

  const reset = () => {
    reading.current?.abort();
    understood.current = undefined;
    setTyped(undefined);
    setFault("");
  };
  /** Once the user `isDone`, the box shows the value as the link spells it. */
  const commit = async (isDone: boolean) => {
    if (!typed?.trim()) return isDone ? reset() : undefined;
    reading.current?.abort();
    reading.current = new AbortController();
    const { signal } = reading.current;
    try {
      const value = await holdUntil(engine.call("typed_value", { text: typed, stops, limits }, { signal }));
      understood.current = value;
      setFault("");
      if (value !== latest.current.value) latest.current.onValue(value);
      if (isDone) reset();
    } catch (cause) {
      if (!signal.aborted) setFault(asEngineError(cause).message);
    }
  };
  const timer = useRef<number | undefined>(undefined);
  const finish = () => {
    clearTimeout(timer.current);
    commit(true);
  };
  useLayoutEffect(() => {
    if (typed === undefined) return;
    const release = hold();
    timer.current = window.setTimeout(() => commit(false), TYPING_MS);
    const releasing = setTimeout(release, TYPING_MS);
    return () => {
      clearTimeout(timer.current);
      clearTimeout(releasing);
      reading.current?.abort();
      release();
    };
  }, [typed]);
  useLayoutEffect(() => {
    if (props.value !== understood.current) reset();
  }, [props.value]);

  return (
    <>
      <input
        class="value"
        data-param={key}
        aria-label={`${label}, typed`}
        aria-invalid={!!fault}
        aria-describedby={fault ? faultId : undefined}
        value={typed ?? props.value}
        autocomplete="off"
        spellcheck={false}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key === "Enter") finish();
          if (event.key === "Escape") reset();
        }}
        onBlur={finish}
      />
      {fault && (
        <p id={faultId} class="refused fault" role="alert">
          {fault} The value is still {props.value}.
        </p>
      )}
    </>
  );
}
