// The manual's examples run, its manifests load, and its links lead somewhere.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { benchgate, projectRoot, repository, runDocument, sandbox } from '../support/sandbox.mjs';

const pages = ['README.md', 'CHANGELOG.md', 'benchmarks/README.md', ...fs.readdirSync(`${projectRoot}docs`).map((name) => `docs/${name}`)]
  .filter((name) => name.endsWith('.md'))
  .map((name) => ({ name, text: fs.readFileSync(projectRoot + name, 'utf8') }));

const blocks = (text, language) => [...text.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))].map((match) => match[1]);
const usesBenchgate = (block) => /(^|\| )benchgate /m.test(block);

const harness = (name) => `[[benchmark]]\nname = "${name}"\ncommand = "echo Benchmark_${name} 10 $(cat cost) ns/op"\nresults = "-"\n`;
const MANIFEST = `[config]\nbuild = "true"\n${harness('lex')}${harness('link')}[[benchmark]]\nname = "parse"\ncommand = "true"\ngate = false\nthreshold = "500%"\n`;

/** A project with all that the examples speak of: tags, result files, and other tools' branches. */
function exampleProject(t) {
  const repo = repository(t, { 'benchmarks/manifest.toml': MANIFEST, cost: '100', 'a.c': 'int a;\n' });
  const commit = repo.git('rev-parse', 'HEAD');
  const run = runDocument({ parse: 10 }, { commit, timestamp: '2026-01-01T00:00:00Z' });
  const benches = [{ name: 'BenchmarkParse', value: 100, unit: 'ns/op' }];
  const data = `window.BENCHMARK_DATA = ${JSON.stringify({ entries: { Go: [{ commit: { id: commit }, date: 1e12, tool: 'go', benches }] } })}`;
  const branches = { 'gh-pages': { 'dev/bench/data.js': data }, perf: { 'benchmarks/history-x86-64-linux.json': { version: 1, runs: [run] } } };
  for (const [branch, files] of Object.entries(branches)) {
    const orphan = repo.at(`../${branch}`);
    orphan.git('init', '--quiet');
    orphan.commit('Results', files);
    orphan.git('push', '--quiet', repo.path('../origin.git'), `HEAD:refs/heads/${branch}`);
  }
  repo.git('tag', 'v1.2');
  repo.commit('Slow down', { cost: '150' });
  repo.git('tag', 'v1.3');
  repo.git('push', '--quiet');
  repo.write('.git/info/exclude', '*.json\n*.js\n');
  for (const name of ['old.json', 'new.json']) repo.write(name, run);
  repo.write('history.json', { version: 1, runs: [run] });
  repo.write('data.js', data);
  repo.at('website/static/benchmarks');
  return repo;
}

// A regression is an answer, so only "could not do the job" stops an example. Go is not needed.
const PRELUDE = `set -e
benchgate() { '${benchgate}' "$@" || [ $? = 1 ]; }
go() { echo 'BenchmarkParse 10 100 ns/op'; }
`;

for (const { name, text } of pages) {
  const examples = blocks(text, 'sh').filter(usesBenchgate);
  if (examples.length === 0) continue;
  test(`the commands in ${name} run`, (t) => {
    exampleProject(t).exec('bash', ['-xc', PRELUDE + examples.join('')], { status: 0 });
  });
}

test('every manifest in the manual loads', (t) => {
  const folder = sandbox(t);
  folder.git('init', '--quiet');
  const manifests = pages.flatMap(({ text }) => blocks(text, 'toml'));
  assert.ok(manifests.length > 0);
  for (const manifest of manifests) {
    folder.run(['history', 'list', '--manifest', folder.write('manifest.toml', manifest)], { status: 0 });
  }
});

test('every link within the manual leads to a file and a heading', () => {
  const anchors = (text) => [...text.matchAll(/^#+ (.*)/gm)].map(([, title]) => title.toLowerCase().replace(/[^\w -]/g, '').replaceAll(' ', '-'));
  for (const { name, text } of pages) {
    const prose = text.replace(/^```.*?^```/gms, '');
    for (const [link, file, anchor] of prose.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)) {
      const target = file ? path.join(projectRoot, path.dirname(name), file) : projectRoot + name;
      assert.ok(fs.existsSync(target), `${name}: ${link}`);
      if (anchor) assert.ok(anchors(fs.readFileSync(target, 'utf8')).includes(anchor), `${name}: ${link}`);
    }
  }
});
