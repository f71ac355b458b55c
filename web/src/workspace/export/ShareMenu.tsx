import { useState } from "preact/hooks";
import { linkTo } from "../../state/link";
import { changed, groupOf, only, type Settings, useStore } from "../../state/store";
import { Menu } from "../../ui/Menu";
import { EmbedChoices } from "./EmbedChoices";

/** A project and a row typed for prediction are the user's own, and stay out of a shared link. */
const addressOf = (settings: Settings) => {
  const shared = only(settings, (key) => groupOf(key) !== "project" && !key.startsWith("predict"));
  return new URL(linkTo("/play", shared), location.href).href;
};

export function ShareMenu() {
  const store = useStore();
  const settings = store.settings.value;
  const [ticked, setTicked] = useState<string[]>();
  const hidden = ticked ?? settings.hide?.split(",").filter(Boolean) ?? [];
  const [report, setReport] = useState("");
  const copy = async (text: string) => {
    const done = await navigator.clipboard.writeText(text).then(
      () => "Copied",
      () => "The browser refused to copy. Copy the address bar instead.",
    );
    setReport(done);
    setTimeout(() => setReport(""), 3000);
  };
  const frame = () => {
    const size = { width: "100%", height: "720", title: "pyml" };
    return Object.assign(document.createElement("iframe"), {
      src: addressOf(changed(settings, { embed: "1", hide: hidden.join(",") || null })),
      ...size,
    });
  };
  return (
    <>
      <span class="hint" role="status">
        {report}
      </span>
      <Menu label="Share">
        <button type="button" class="quiet" onClick={() => copy(addressOf(settings))}>
          Copy link
        </button>
        <button type="button" class="quiet" onClick={() => store.change({ present: "1" })}>
          Lecture mode
        </button>
        <button type="button" class="quiet" onClick={() => copy(frame().outerHTML)}>
          Copy code to embed it
        </button>
        <EmbedChoices hidden={hidden} onChange={setTicked} />
        <p class="hint">
          {settings.data === "file"
            ? "The link holds the settings and column names, and none of your rows. It asks for the file."
            : "The link reproduces this screen."}
          {Object.keys(settings).some((key) => key.startsWith("code.")) &&
            " It also holds your code, which runs when its reader presses Run."}
        </p>
      </Menu>
    </>
  );
}
