// Starts one of the machine's own browsers: the one that $CHROMIUM or $FIREFOX names, or else the
// one on PATH.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, firefox } from "playwright-core";

/**
 * @param {string} variable
 * @param {string[]} names
 */
function find(variable, names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env[variable] ?? candidates.find(existsSync);
  if (!path) throw new Error(`no ${names[0]} on PATH: install it, or set ${variable}`);
  return path;
}

export function launchChromium() {
  const executablePath = find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * Drives a stock Firefox over WebDriver BiDi. package.json holds Playwright at 1.64, because later
 * versions send a command that Firefox 153 does not know.
 * @param {string} downloadsPath
 */
export function launchFirefox(downloadsPath) {
  return firefox.launch({
    executablePath: find("FIREFOX", ["firefox", "firefox-esr"]),
    channel: "moz-firefox",
    downloadsPath,
    // A download would otherwise take the focus, with a PDF's tab or the list of downloads.
    firefoxUserPrefs: { "pdfjs.disabled": true, "browser.download.alwaysOpenPanel": false },
  });
}
