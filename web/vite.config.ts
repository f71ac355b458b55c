// tooling/site.py runs this, naming the folder of files that Python has prepared and the one to write.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { defineConfig, type Plugin } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { course } from "./lessons.ts";

const { PYML_PUBLIC: publicDir, PYML_OUT: outDir, PYML_COURSE: courseFile } = process.env;
if (!publicDir || !outDir || !courseFile)
  throw new Error("Build the site with `python3 build.py`, which prepares Python's files first.");

const integrity = (content: string | Uint8Array) =>
  `sha256-${createHash("sha256").update(content).digest("base64")}`;

/** Offers a prepared JSON file as the default export of `virtual:<name>`. */
const prepared = (name: string): Plugin => ({
  name: `pyml-${name}`,
  resolveId: (id) => (id === `virtual:${name}` ? `\0${id}` : null),
  load: (id) =>
    id === `\0virtual:${name}`
      ? `export default JSON.parse(${JSON.stringify(readFileSync(join(publicDir, `${name}.json`), "utf8"))})`
      : null,
});

/** Inlines the guard, so that no failed request can lose it, and lets the content policy allow just that. */
const guard: Plugin = {
  name: "pyml-guard",
  transformIndexHtml(html) {
    const script = readFileSync(new URL("src/engine/guard.js", import.meta.url), "utf8").replaceAll("\r", "");
    return html
      .replace("guard-hash", integrity(script))
      .replace("<!-- guard -->", () => `<script>${script}</script>`);
  },
};

/** What the page of licences is made from. */
const licensed = [join(publicDir, "runtime.json"), new URL("../package-lock.json", import.meta.url)]
  .map((file) => readFileSync(file, "utf8"))
  .join("");

/** Builds the service worker as sw.js, the address that every earlier release looks at, with the list of files. */
const offline = VitePWA({
  strategies: "injectManifest",
  srcDir: "src/engine",
  filename: "sw.ts",
  injectRegister: false,
  includeManifestIcons: false,
  manifest: {
    name: "pyml",
    short_name: "pyml",
    description: "Train and inspect machine-learning models on your own device.",
    theme_color: "#0072b2",
    icons: [192, 512].map((size) => ({
      src: `icon-${size}.png`,
      sizes: `${size}x${size}`,
      type: "image/png",
    })),
  },
  injectManifest: {
    rollupFormat: "iife",
    globPatterns: ["**/*"],
    // Every supported browser takes the WOFF2 form of a font. The page keeps the encoder once it is used.
    globIgnores: ["bundled.json", "manifest.webmanifest", "**/*.{ttf,woff}", "encoder/**"],
    maximumFileSizeToCacheInBytes: 32 * 2 ** 20,
    dontCacheBustURLsMatching: /^(assets|runtime)\//,
    // This page is written afterwards, from Vite's list of what it bundled.
    additionalManifestEntries: [{ url: "licences.html", revision: integrity(licensed) }],
    // With hashes, a damaged file or one of another release fails the install instead of staying for good.
    manifestTransforms: [
      (files) => ({
        manifest: files.map((file) => ({
          ...file,
          integrity: integrity(readFileSync(join(outDir, file.url))),
        })),
      }),
    ],
  },
});

export default defineConfig({
  base: "./",
  publicDir,
  plugins: [prepared("catalog"), prepared("runtime"), course(courseFile), guard, offline],
  worker: { format: "es" },
  build: {
    outDir,
    emptyOutDir: true,
    target: ["chrome112", "firefox121", "safari16.4"],
    // The content policy refuses fonts and scripts in data: URLs.
    assetsInlineLimit: 0,
    license: { fileName: "bundled.json" },
    reportCompressedSize: false,
  },
});
