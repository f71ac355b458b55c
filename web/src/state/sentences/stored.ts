/** Vectors in IndexedDB, so that a reload encodes nothing again. A text is stored only as a hash. */
import { clear, createStore, getMany, setMany } from "idb-keyval";
import { sha256 } from "../../engine/client";

const shelf = () => createStore("pyml-vectors", "vectors");
let opened: ReturnType<typeof shelf> | undefined;

/** Where storage is refused or full, the vectors last until the tab closes. */
async function quietly<T>(use: (store: ReturnType<typeof shelf>) => Promise<T>): Promise<T | undefined> {
  try {
    opened ??= shelf();
    return await use(opened);
  } catch {
    return undefined;
  }
}

/** Other weights would give other vectors, so their hash is part of the key. */
const keysOf = (weights: string, texts: string[]) =>
  Promise.all(texts.map((text) => sha256(new TextEncoder().encode(JSON.stringify([weights, text])))));

export const storedVectors = (weights: string, texts: string[]) =>
  quietly(async (store) => getMany<Float32Array | undefined>(await keysOf(weights, texts), store));

export const storeVectors = (weights: string, texts: string[], vectors: Float32Array[]) =>
  quietly(async (store) => {
    const keys = await keysOf(weights, texts);
    await setMany(
      keys.map((key, index) => [key, vectors[index]]),
      store,
    );
  });

export const deleteVectors = () => quietly(clear);
