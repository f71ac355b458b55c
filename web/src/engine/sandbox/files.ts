/** The site's files that the editor and the sandbox need, fetched by the page. */
import runtime from "virtual:runtime";
import { type Bytes, download, unbundle } from "../download";
import type { Asset } from "../protocol";
import type { SandboxBoot } from "./protocol";
import workerUrl from "./sandboxWorker?worker&url";

/** The browser's cache may hold the damaged file that made the last download fail. */
const failed = new Set<Asset>();
let sources: Promise<[string, Bytes][]> | undefined;

const get = (asset: Asset) =>
  download(asset, { base: document.baseURI, reload: failed.has(asset) }).catch((error) => {
    failed.add(asset);
    throw error;
  });

function sourceBundle(): Promise<[string, Bytes][]> {
  sources ??= get(runtime.source).then(unbundle);
  sources.catch(() => {
    sources = undefined;
  });
  return sources;
}

/** The text of a file of the package, such as `pyml/textbook/kmeans.py`, if there is one. */
export async function sourceText(path: string): Promise<string | undefined> {
  const file = (await sourceBundle()).find(([name]) => name === path);
  return file && new TextDecoder().decode(file[1]);
}

function moduleUrl(content: BlobPart): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([content], { type: "text/javascript" }));
  return new Promise((resolve) => reader.addEventListener("load", () => resolve(reader.result as string)));
}

export async function workerScript(): Promise<string> {
  const response = await fetch(workerUrl);
  if (!response.ok) throw new Error(response.statusText);
  return moduleUrl(await response.arrayBuffer());
}

export async function bootMessage(): Promise<SandboxBoot> {
  const { boot, rest, examples, lock } = runtime;
  const example = async ([name, asset]: [string, Asset]): Promise<[string, Bytes]> => [
    `pyml/datasets/data/${name}.csv`,
    await get(asset),
  ];
  const [loader, glue, wasm, simd, ...bundles] = await Promise.all([
    get(boot.loader).then(moduleUrl),
    get(boot.glue).then(moduleUrl),
    get(boot.wasm),
    get(boot.simd),
    ...[boot.stdlib, rest.stdlib, boot.numpy, rest.numpy, boot.pyml].map((bundle) =>
      get(bundle).then(unbundle),
    ),
    sourceBundle(),
    Promise.all(Object.entries(examples).map(example)),
  ]);
  return { type: "boot", loader, glue, wasm, simd, lock, files: bundles.flat() };
}
