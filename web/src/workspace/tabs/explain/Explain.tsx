import { useCanExplain } from "../../shared/explaining";
import { Views } from "../shared/Views";

export default function Explain() {
  const canExplain = useCanExplain();
  const otherwise =
    "This model predicts no target. Choose one that does, to see which features it depends on.";
  return (
    <>
      {canExplain && (
        <p class="hint tab-note">
          To see why one example gets its prediction, press it in a list, or its point in a picture.
        </p>
      )}
      <Views place="explain" otherwise={otherwise} />
    </>
  );
}
