/** Python writes the report and chooses its pictures. They are drawn here, out of sight, and set into it. */
import { render } from "preact";
import { asSvg } from "../../charts/export";
import { Figure } from "../../charts/Figure";
import { engine } from "../../engine/client";
import type { Illustration } from "../../engine/messages";
import type { Job } from "../../state/query";
import { groupOf, only, type Settings } from "../../state/store";
import { AUTO, searchSettings } from "../shared/bestModel";
import { openRow } from "../shared/explaining";
import { ofModel } from "../shared/finished";
import { search } from "../tabs/shared/search";
import { finishedTrials } from "../tabs/shared/study";

const OUT_OF_SIGHT = "position: fixed; top: 0; right: 200vw; width: 480px; min-height: 420px";

/** A report is read on white, and printed. The theme is back before the page is next painted. */
function inLightTheme<T>(copy: () => T): T {
  const { dataset } = document.documentElement;
  const theme = dataset.theme;
  dataset.theme = "light";
  try {
    return copy();
  } finally {
    dataset.theme = theme;
  }
}

async function drawn({ kind, picture }: Illustration): Promise<Element> {
  const holder = Object.assign(document.createElement("div"), { className: "card", inert: true });
  holder.style.cssText = OUT_OF_SIGHT;
  document.body.append(holder);
  try {
    render(<Figure kind={kind} picture={picture} />, holder);
    // A chart measures its box first, and draws in the render after that.
    await new Promise((done) => setTimeout(done));
    const { text } = inLightTheme(() => asSvg(holder.firstElementChild as HTMLElement));
    const svg = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
    svg.setAttribute("role", "img");
    svg.setAttribute("aria-label", picture.summary);
    return svg;
  } finally {
    render(null, holder);
    holder.remove();
  }
}

export async function report(settings: Settings, job: Job): Promise<string> {
  const open = [...document.querySelectorAll<HTMLElement>("[data-view]")].map(
    ({ dataset }) => dataset.view ?? "",
  );
  const ofStudy = { ...ofModel(settings), ...only(settings, (key) => groupOf(key) === "compare") };
  const args = {
    settings: { ...ofStudy, ...only(settings, (key) => groupOf(key) === "view") },
    on_screen: open,
    row: openRow.peek(),
    compared:
      settings["compare.models"] === AUTO
        ? (await search(searchSettings(settings), false, job)).outcomes
        : await finishedTrials("compare", ofStudy, job),
  };
  const made = await engine.call("export_report", args, job);
  const page = new DOMParser().parseFromString(made.html, "text/html");
  for (const illustration of made.pictures) {
    const figure = page.createElement("figure");
    const title = Object.assign(page.createElement("figcaption"), { textContent: illustration.title });
    figure.append(title, await drawn(illustration));
    page.getElementById(illustration.section)?.append(figure);
  }
  return `<!doctype html>\n${page.documentElement.outerHTML}\n`;
}
