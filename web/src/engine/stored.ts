/** The results that tooling/first_screen.py has computed. */
import runtime from "virtual:runtime";
import { download, unbundle } from "./download";
import { decode } from "./transport";

export interface StoredCall {
  method: string;
  args: object;
  value: unknown;
}

export async function storedCalls(): Promise<StoredCall[]> {
  const bundle = await download(runtime.firstScreen, { base: document.baseURI, reload: false });
  const [text, ...arrays] = (await unbundle(bundle)).map(([, content]) => content);
  const buffers = arrays.map((array) => array.slice().buffer);
  return decode(new TextDecoder().decode(text), buffers) as StoredCall[];
}
