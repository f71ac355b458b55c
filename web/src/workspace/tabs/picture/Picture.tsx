/** With a file, the model's pictures are one tab among the results. */
import { useHidden } from "../../shared/hidden";
import { SidePicture } from "../../stage/SidePicture";
import { Stage } from "../../stage/Stage";
import { Timeline } from "../../stage/Timeline";

export default function Picture() {
  const isHidden = useHidden();
  return (
    <div class="bench">
      <div class="centre">
        <Stage isBelowResults />
        {!isHidden("timeline") && <Timeline />}
      </div>
      {!isHidden("inside") && (
        <div class="outputs">
          <SidePicture />
        </div>
      )}
    </div>
  );
}
