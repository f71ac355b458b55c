/** One line on where to start, for a visitor who came with no link. It is shown until it is dismissed. */
import { useState } from "preact/hooks";
import { linkStore, path } from "../state/link";
import { storage } from "../state/storage";
import { Icon } from "../ui/Icon";

const KEY = "pyml.welcomed";
const isNewVisitor =
  path.peek() === "/play" && Object.keys(linkStore.settings.peek()).length === 0 && !storage()?.getItem(KEY);

export function Welcome() {
  const [isShown, setShown] = useState(isNewVisitor);
  // A file opens on its columns, with no slider or Play in view.
  if (!isShown || path.value !== "/play" || linkStore.settings.value.data === "file") return null;
  const dismiss = () => {
    storage()?.setItem(KEY, "1");
    setShown(false);
  };
  return (
    <aside class="welcome" aria-label="Where to start">
      <p>
        New here? Move a slider, or press Play to watch the model learn. The <a href="#/learn">course</a>{" "}
        explains each model.
      </p>
      <button type="button" class="quiet" aria-label="Close the hint" onClick={dismiss}>
        <Icon name="remove" />
      </button>
    </aside>
  );
}
