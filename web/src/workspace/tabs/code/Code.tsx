import type { Listing } from "../../../engine/messages";
import { useQuery } from "../../../state/query";
import { groupOf, only, useStore } from "../../../state/store";
import { useFit } from "../../shared/fit";
import { Trouble } from "../../shared/Trouble";
import "../shared/tabs.css";

function FileMenu({ files, path }: Listing) {
  const store = useStore();
  return (
    <label class="tab-menu">
      File
      <select
        data-param="view.file"
        value={path}
        onChange={(event) => store.change({ "view.file": event.currentTarget.value })}
      >
        {[...new Set(files.map((file) => file.owner))].map((owner) => (
          <optgroup key={owner} label={owner}>
            {files
              .filter((file) => file.owner === owner)
              .map((file) => (
                <option key={file.path} value={file.path} title={file.about}>
                  {file.path}
                </option>
              ))}
          </optgroup>
        ))}
      </select>
    </label>
  );
}

export default function Code() {
  const settings = {
    ...only(useFit().settings, (key) => groupOf(key) !== "view"),
    ...only(useStore().settings.value, (key) => key === "view.file"),
  };
  const query = useQuery("source", { settings });
  const listing = query.value;
  if (!listing) return <Trouble query={query} />;
  return (
    <div class="source">
      <div class="tab-tools">
        <FileMenu {...listing} />
        <p class="hint">This is the code that runs here, as it is in the pyml package.</p>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard */}
      <section class="listing" tabIndex={0} aria-label={listing.path}>
        <pre data-source={listing.path}>
          {listing.lines.map((pieces, line) => (
            <code key={line}>
              {pieces.map(([text, kind], index) =>
                kind ? (
                  <span key={index} class={`token-${kind}`}>
                    {text}
                  </span>
                ) : (
                  text
                ),
              )}
              {"\n"}
            </code>
          ))}
        </pre>
      </section>
    </div>
  );
}
