/** The library's own files of the model, to read. */
import { Listing } from "../../../editor/Listing";
import type { SourceFile } from "../../../engine/messages";
import { useQuery } from "../../../state/query";
import { useStore } from "../../../state/store";
import { ofModel } from "../../shared/finished";
import { useFit } from "../../shared/fit";
import { Trouble } from "../../shared/Trouble";
import { useSourceText } from "./sourceText";
import "../shared/tabs.css";

function FileMenu({ files, path }: { files: SourceFile[]; path: string }) {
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

export function LibrarySource() {
  const wanted = useStore().settings.value["view.file"];
  const query = useQuery("source", { settings: ofModel(useFit().settings) });
  const files = query.value ?? [];
  const path = (files.find((file) => file.path === wanted) ?? files[0])?.path;
  const source = useSourceText(path);
  return (
    <>
      {path && <FileMenu files={files} path={path} />}
      {wanted && path && path !== wanted && <p class="hint">This model does not use the file {wanted}.</p>}
      <p class="hint">This is the library's version: fast, and with checks of its input. It is read-only.</p>
      <Trouble query={query} />
      <Trouble query={source} />
      {source.value?.text && <Listing path={source.value.path} text={source.value.text} />}
    </>
  );
}
