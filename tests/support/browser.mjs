// Headless Chromium, for the dashboard's tests and its benchmark.
import fs from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';

const PROGRAM_NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const STAY_OFFLINE = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];

/** Starts $CHROMIUM, or the Chromium on PATH. */
export function launchBrowser() {
  const folders = process.env.PATH.split(path.delimiter);
  const candidates = PROGRAM_NAMES.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? candidates.find((file) => fs.existsSync(file));
  if (!executablePath) throw new Error('no Chromium on PATH; install it, or set CHROMIUM to its path');
  return chromium.launch({ executablePath, args: ['--disable-gpu', ...STAY_OFFLINE] });
}
