import { useStore } from "../../state/store";
import { useFit } from "../shared/fit";
import { PictureCard } from "./PictureCard";

/** The inside of the model: one of the pictures that it offers. */
export function SidePicture() {
  const store = useStore();
  const views = useFit().run.value?.views.filter((view) => view.place === "side") ?? [];
  const shown = views.find((view) => view.kind === store.settings.value["view.picture"]) ?? views[0];
  if (!shown) return null;
  const choices = (
    <div class="segments">
      {views.map(({ kind, title }) => (
        <button
          key={kind}
          type="button"
          data-picture={kind}
          aria-pressed={kind === shown.kind}
          onClick={() => store.change({ "view.picture": kind })}
        >
          {title}
        </button>
      ))}
    </div>
  );
  return <PictureCard kind={shown.kind} title={views.length > 1 ? choices : shown.title} />;
}
