// A PNG or a PDF with characters that the library's font lacks. The browser has fonts for them.

import { element } from "lozenge/dom";
import { confirm } from "lozenge/notices";

/** The scale of `lozenge export`, and the longest side that every browser's canvas allows. */
const SCALE = 2;
const LONGEST_SIDE = 16_384;

/**
 * As an image, an SVG can run nothing and fetch nothing.
 * @param {string} svg
 */
async function imageOf(svg) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  return image;
}

/**
 * @param {string[]} sheets A picture is one sheet.
 * @returns {Promise<Blob>}
 */
export async function paint([svg = ""]) {
  const image = await imageOf(svg);
  const scale = Math.min(SCALE, LONGEST_SIDE / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: "image/png" });
}

/**
 * @param {string[]} sheets
 * @param {string} paper
 */
export async function print(sheets, paper) {
  const detail =
    "It has characters that only your browser has a font for. " +
    "In the next window, choose Save as PDF in place of a printer.";
  if (!(await confirm("Print this chart to a PDF", detail, "Print"))) return;
  const images = await Promise.all(sheets.map(imageOf));
  for (const it of images) it.className = `${paper} ${it.width > it.height ? "sideways" : ""}`;
  element("sheets").replaceChildren(...images);
  window.print();
}

addEventListener("afterprint", () => element("sheets").replaceChildren());
