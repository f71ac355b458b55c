/** Rewinds the fit. The last step is the fitted model, and is what a link without `view.step` shows. */
import { useEffect, useState } from "preact/hooks";
import { useStore } from "../../state/store";
import { Icon } from "../../ui/Icon";
import { useFit } from "../shared/fit";

/** Playing takes about this long in all, within limits on how long one step is shown. */
const PLAY_MS = 12_000;
const STEP_MS = { least: 60, most: 1100 };
const MOST_FRAMES = 120;

export function Timeline() {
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

  if (!timeline) return null;
  const moveTo = (target: number) => {
    setPlaying(false);
    goTo(target);
  };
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
