/** The encoder's files: downloaded when they are first needed, and from then on kept for use without a network. */
import {
  type CallOptions,
  DownloadError,
  download,
  EngineError,
  type encoderFiles,
  engine,
  sha256,
} from "../../engine/client";

type Files = NonNullable<typeof encoderFiles>;
type Asset = Files["weights"];
type Bytes = Uint8Array<ArrayBuffer>;

const addressOf = (asset: Asset) => new URL(asset.url, document.baseURI).href;
const megabytes = (bytes: number) => Math.round(bytes / 1e6);

/** Private windows and embedded pages may be refused storage. They download the files once for each visit. */
const inCache = async <T>(use: (cache: Cache) => Promise<T>): Promise<T | undefined> => {
  try {
    return await use(await caches.open(new URL("encoder", document.baseURI).href));
  } catch {
    return undefined;
  }
};

/** The hashes by which calls name the files that this page holds. */
const held = new Map<Asset, string>();

export async function bytesToDownload({ weights }: Files): Promise<number> {
  const isHere = held.has(weights) || (await inCache((cache) => cache.match(addressOf(weights))));
  return isHere ? 0 : weights.bytes;
}

export async function loadFiles(files: Files, options: CallOptions): Promise<Record<keyof Files, string>> {
  const hashOf = async (asset: Asset) => {
    const hash =
      held.get(asset) ?? (await engine.addFile((await kept(asset)) ?? (await fetched(asset, options))));
    held.set(asset, hash);
    return hash;
  };
  return { vocabulary: await hashOf(files.vocabulary), weights: await hashOf(files.weights) };
}

function kept(asset: Asset): Promise<Bytes | undefined> {
  return inCache(async (cache) => {
    const bytes = new Uint8Array((await (await cache.match(addressOf(asset)))?.arrayBuffer()) ?? []);
    return (await sha256(bytes)) === asset.sha256 ? bytes : undefined;
  });
}

async function fetched(asset: Asset, { signal, onProgress }: CallOptions): Promise<Bytes> {
  let loaded = 0;
  const onBytes = (count: number) => {
    loaded += count;
    if (!megabytes(asset.bytes)) return;
    engine.doing.value = `Downloading the encoder: ${megabytes(loaded)} of ${megabytes(asset.bytes)} MB`;
    onProgress?.(loaded / asset.bytes);
  };
  // The browser's own cache could only hold a damaged copy, since a good one is kept here.
  const bytes = await download(asset, { base: document.baseURI, reload: true, signal, onBytes }).catch(
    (error) => {
      throw error instanceof DownloadError
        ? new EngineError({ kind: "download", message: error.message })
        : error;
    },
  );
  await inCache(async (cache) => {
    const name = asset.url.slice(asset.url.lastIndexOf("/"));
    for (const older of await cache.keys()) if (older.url.endsWith(name)) await cache.delete(older);
    await cache.put(addressOf(asset), new Response(bytes));
  });
  return bytes;
}
