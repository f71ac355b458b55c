/** Rewinds the fit. The last step is the fitted model, and is what a link without `view.step` shows. */
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { useStore } from "../../state/store";
import { Icon } from "../../ui/Icon";
import { useFit } from "../shared/fit";

/** Playing takes about this long in all, within limits on how long one step is shown. */
const PLAY_MS = 12_000;
const STEP_MS = { least: 60, most: 1100 };
const MOST_FRAMES = 120;

/** Where these have the focus, the keys are theirs. */
const KEYED = "input, select, textarea, [role=application], [role=slider], .chart button";

/** With `takesKeys`, the arrow keys and a presenter's remote control step it from anywhere on the page. */
export function Timeline({ takesKeys }: { takesKeys?: boolean }) {
  const store = useStore();
  const { run, settings } = useFit();
  const [isPlaying, setPlaying] = useState(false);
  const timeline = run.value?.timeline;
  const count = timeline?.count ?? 1;
  const step = Math.min(count, Math.max(1, Number(settings["view.step"]) || count));
  const goTo = (target: number) =>
    store.change({ "view.step": target >= count ? null : String(Math.max(1, target)) }, "view.step");

  useEffect(() => {
    if (!isPlaying) return;
    if (step >= count) return setPlaying(false);
    // Early steps change most, so a long fit is played with ever longer strides.
    const stride = count > MOST_FRAMES ? Math.ceil((step * Math.log(count)) / MOST_FRAMES) : 1;
    const advance = () => run.isStale || goTo(step + stride);
    const timer = setInterval(advance, Math.min(STEP_MS.most, Math.max(STEP_MS.least, PLAY_MS / count)));
    return () => clearInterval(timer);
  }, [isPlaying, step, count, run.isStale]);

  const moveTo = (target: number) => {
    setPlaying(false);
    goTo(target);
  };
  useLayoutEffect(() => {
    if (!takesKeys || !timeline) return;
    const [back, next] = [step - 1, step + 1];
    const targets = { ArrowLeft: back, PageUp: back, ArrowRight: next, PageDown: next, Home: 1, End: count };
    const onKey = (event: KeyboardEvent) => {
      const isModified = event.altKey || event.ctrlKey || event.metaKey;
      const isTaken = event.defaultPrevented || (event.target as Element).closest(KEYED);
      if (!(event.key in targets) || isModified || isTaken) return;
      event.preventDefault();
      moveTo(targets[event.key as keyof typeof targets]);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [takesKeys, !timeline, step, count]);

  if (!timeline) return null;
  const togglePlaying = () => {
    if (!isPlaying && step >= count) goTo(1);
    setPlaying(!isPlaying);
  };
  const button = (
    icon: Parameters<typeof Icon>[0]["name"],
    label: string,
    act: () => void,
    isSpent = false,
  ) => (
    <button
      type="button"
      class={icon === "play" || icon === "pause" ? "play" : "quiet"}
      aria-label={label}
      title={label}
      aria-disabled={isSpent}
      onClick={act}
    >
      <Icon name={icon} />
    </button>
  );
  return (
    <section class="timeline" aria-label="Timeline">
      <div class="transport">
        {button("first", "First step", () => moveTo(1), step === 1)}
        {button("previous", "Previous step", () => moveTo(step - 1), step === 1)}
        {isPlaying
          ? button("pause", "Pause", togglePlaying)
          : button("play", "Play", togglePlaying, count === 1)}
        {button("next", "Next step", () => moveTo(step + 1), step === count)}
        {button("last", "Last step", () => moveTo(count), step === count)}
        <input
          type="range"
          data-param="view.step"
          aria-label="Step"
          min={1}
          max={count}
          value={step}
          style={{ "--filled": `${count > 1 ? (100 * (step - 1)) / (count - 1) : 100}%` }}
          onInput={(event) => moveTo(event.currentTarget.valueAsNumber)}
          onKeyDown={(event) => {
            if (event.key !== " ") return;
            event.preventDefault();
            togglePlaying();
          }}
        />
        <span class="count">
          Step {step.toLocaleString("en")} of {count.toLocaleString("en")}
        </span>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long sentence scrolls, by keyboard too. */}
      <p class="sentence" tabIndex={0} data-step={timeline.step} aria-live={isPlaying ? "off" : "polite"}>
        {timeline.sentence}
      </p>
    </section>
  );
}
