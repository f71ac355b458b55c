import { holdUntil } from "../../state/activity";
import { download } from "../../state/download";
import { Icon } from "../../ui/Icon";
import { Menu } from "../../ui/Menu";

async function save(button: HTMLElement, format: "png" | "svg"): Promise<void> {
  const figure = button.closest(".card")?.querySelector<HTMLElement>("[data-view]");
  if (!figure) return;
  const { asFile } = await import("../../charts/export");
  download(`pyml-${figure.dataset.view}.${format}`, await asFile(figure, format));
}

/** Saves the picture of the card that it is in. */
export function SaveMenu() {
  return (
    <Menu label={<Icon name="save" />} title="Save this picture">
      {(["png", "svg"] as const).map((format) => (
        <button
          key={format}
          type="button"
          class="quiet"
          onClick={(event) => holdUntil(save(event.currentTarget, format))}
        >
          Save as {format.toUpperCase()}
        </button>
      ))}
    </Menu>
  );
}
