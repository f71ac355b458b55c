/** A grid of tones and depths as an image, for a plot to stretch over its frame. */
import type { RenderFunction } from "@observablehq/plot";
import type { Surface } from "../engine/messages";
import { colourOf, rampColour } from "./tones";

/** Opacity, out of 255, at no confidence and at full. The page shows through, so one image suits both themes. */
const FAINTEST = 26;
const DEEPEST = 105;
const RAMP_OPACITY = 150;

/** Each colour as the low three bytes of a pixel. The fourth is its opacity. */
const palette = (colour: (index: number) => string) =>
  Uint32Array.from({ length: 256 }, (_, index) => {
    const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(colour(index).slice(at, at + 2), 16));
    return red | (green << 8) | (blue << 16);
  });
/** As a byte, the grey tone -1 is 255. */
const TONES = palette((tone) => (tone === 255 ? "#888888" : colourOf(tone)));
const RAMP = palette((index) => rampColour(index / 255));
const OPACITIES = Uint8ClampedArray.from(RAMP, (_, depth) => FAINTEST + ((DEEPEST - FAINTEST) * depth) / 255);

const images = new WeakMap<Surface, string>();
const canvas = document.createElement("canvas");

function paint({ width, depth, tones }: Surface): string {
  const height = depth.length / width;
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let row = 0; row < height; row++) {
    // The grid starts at the bottom, and an image at the top.
    const shift = (height - 1 - 2 * row) * width;
    for (let cell = row * width; cell < (row + 1) * width; cell++) {
      pixels[cell + shift] = tones
        ? TONES[tones[cell]] | (OPACITIES[depth[cell]] << 24)
        : RAMP[depth[cell]] | (RAMP_OPACITY << 24);
    }
  }
  Object.assign(canvas, { width, height });
  canvas.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
  return canvas.toDataURL();
}

export function surfaceMark(surface: Surface): RenderFunction {
  return (_index, _scales, _values, { width, height, marginLeft, marginRight, marginTop, marginBottom }) => {
    const href = images.get(surface) ?? paint(surface);
    images.set(surface, href);
    const image = document.createElementNS("http://www.w3.org/2000/svg", "image");
    const attributes = {
      href,
      x: marginLeft,
      y: marginTop,
      width: width - marginLeft - marginRight,
      height: height - marginTop - marginBottom,
      preserveAspectRatio: "none",
    };
    for (const [name, value] of Object.entries(attributes)) image.setAttribute(name, String(value));
    return image;
  };
}
