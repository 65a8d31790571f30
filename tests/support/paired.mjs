// A project whose benchmarks report scripted times, so that no test depends on a stopwatch.
import { repository } from './sandbox.mjs';

/** A harness that reports `{name: ms}`, scaled by the machine's speed in $SLOWNESS (percent). */
export function app(times) {
  const rows = Object.entries(times).map(
    ([name, ms]) => `{\\"name\\":\\"${name}\\",\\"total_ms\\":{\\"mean\\":$((${ms} * \${SLOWNESS:-100}))e-2}}`,
  );
  return `#!/bin/sh\necho "{\\"version\\":1,\\"benchmarks\\":[${rows.join(',')}]}"\n`;
}

export const BUILD = 'echo built >> $HOME/builds && sh -n app.sh && mkdir -p out && cp app.sh out/app && chmod +x out/app';

export function manifest({ build = BUILD, command = 'out/app', extra = '' } = {}) {
  return `[config]\nbuild = '${build}'\niterations = 2\n\n[[benchmark]]\nname = "suite"\ncommand = '${command}'\nresults = "-"\n${extra}`;
}

export const MANIFEST = 'benchmarks/manifest.toml';

export function project(t, times = { parse: 100 }, files = {}) {
  return repository(t, { '.gitignore': 'out/\n', [MANIFEST]: manifest(), 'app.sh': app(times), ...files });
}

export function buildCount(repo) {
  return repo.read('../home/builds').split('\n').length - 1;
}

/** All of the user's that a comparison must leave alone. */
export function checkoutState(repo) {
  const questions = ['status --porcelain', 'diff', 'diff --cached', 'stash list', 'for-each-ref', 'worktree list'];
  return questions.map((question) => repo.git(...question.split(' ')));
}
