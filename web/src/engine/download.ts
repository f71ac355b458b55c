/** Fetching the site's own files, whole and unchanged. */
import { type Asset, PATIENCE_MS } from "./protocol";

export type Bytes = Uint8Array<ArrayBuffer>;

export class DownloadError extends Error {
  constructor(asset: Asset, problem: "could not be loaded" | "arrived damaged") {
    super(
      `A file that pyml needs (${asset.url.split("/").pop()}) ${problem}. ` +
        "Check your connection and try again. If that fails, reload the page: the site may have been updated.",
    );
  }
}

export async function sha256(bytes: Uint8Array): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes as Bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

interface Options {
  base: string;
  reload: boolean;
  onBytes?: (count: number) => void;
  /** Gets a copy of the response as soon as that begins, and so before it is checked. */
  onResponse?: (response: Response) => void;
  signal?: AbortSignal;
}

export async function download(asset: Asset, options: Options): Promise<Bytes> {
  const bytes = await receive(asset, options).catch(() => {
    options.signal?.throwIfAborted();
    throw new DownloadError(asset, "could not be loaded");
  });
  if ((await sha256(bytes)) !== asset.sha256) throw new DownloadError(asset, "arrived damaged");
  return bytes;
}

async function receive(asset: Asset, { base, reload, onBytes, onResponse, signal }: Options): Promise<Bytes> {
  const stalled = new AbortController();
  const wait = () => setTimeout(() => stalled.abort(), PATIENCE_MS);
  let timer = wait();
  const stop = () => stalled.abort();
  signal?.throwIfAborted();
  signal?.addEventListener("abort", stop);
  try {
    const cache = reload ? "reload" : "default";
    const response = await fetch(new URL(asset.url, base), { cache, signal: stalled.signal });
    if (!response.ok) throw new Error(response.statusText);
    onResponse?.(response.clone());
    const reader = (response.body ?? new Blob().stream()).getReader();
    const bytes = new Uint8Array(asset.bytes);
    let length = 0;
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      clearTimeout(timer);
      timer = wait();
      if (length + chunk.value.length > bytes.length) {
        // A file that is too long is damaged, and an empty result fails the check.
        stop();
        return new Uint8Array();
      }
      bytes.set(chunk.value, length);
      length += chunk.value.length;
      onBytes?.(chunk.value.length);
    }
    return bytes;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", stop);
  }
}

async function gunzip(bytes: Bytes): Promise<Bytes> {
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** The files of a bundle from tooling/bundle.py: a line of JSON with paths and sizes, then their bytes. */
export async function unbundle(bundle: Bytes): Promise<[path: string, content: Bytes][]> {
  const bytes = await gunzip(bundle);
  let end = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const sizes: [string, number][] = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return sizes.map(([path, size]) => {
    end += size;
    return [path, bytes.subarray(end - size, end)];
  });
}
