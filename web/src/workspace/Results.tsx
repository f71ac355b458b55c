/** With a file, the scores and warnings come first, and the tabs fill the screen below them. */
import { BootStatus } from "../ui/Progress";
import { useFit } from "./shared/fit";
import { useHidden } from "./shared/hidden";
import { Trouble } from "./shared/Trouble";
import { IgnoredSettings } from "./stage/IgnoredSettings";
import { Scores } from "./stage/Scores";
import { Tabs } from "./tabs/Tabs";
import "./results.css";

export function Results() {
  const { run } = useFit();
  const isHidden = useHidden();
  return (
    <div class="file-results">
      <div class="results-top">
        <IgnoredSettings />
        <BootStatus />
        <Trouble query={run} />
        {!isHidden("scores") && <Scores />}
      </div>
      <Tabs isFilling />
    </div>
  );
}
