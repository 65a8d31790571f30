// Installs benchgate the ways users do, removes the sources, and uses it in another repository.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { availableParallelism } from 'node:os';
import { test } from 'node:test';

import { projectRoot, repository, sandbox } from '../support/sandbox.mjs';

const CORPUS = '[[benchmark]]\nname = "hello"\ncommand = "echo hello"\n';

/** A clone, by URL, of a repository that holds the checkout as it stands, built for release. */
function buildFromClone(folder) {
  const upstream = folder.at('upstream');
  const list = ['-c', 'safe.directory=*', '-C', projectRoot, 'ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  for (const file of folder.git(...list).split('\0')) {
    if (file && fs.existsSync(projectRoot + file)) fs.cpSync(projectRoot + file, upstream.path(file));
  }
  upstream.git('init', '--quiet');
  upstream.commit('Snapshot');
  folder.git('clone', '--quiet', `file://${upstream.dir}`, 'clone');
  const clone = folder.at('clone');
  clone.exec('cmake', ['-B', 'build'], { status: 0 });
  clone.exec('cmake', ['--build', 'build', '--parallel', String(availableParallelism())], { status: 0 });
  return clone;
}

function assertWorksElsewhere(t, prefix) {
  const repo = repository(t, { 'README.md': 'Another project\n' });
  const run = (...args) => repo.exec(`${prefix}/bin/benchgate`, args, { status: 0 });
  run('init');
  assert.ok(repo.exists('benchmarks/manifest.toml'));
  repo.commit('Add the gate', { 'benchmarks/manifest.toml': CORPUS });
  assert.match(run('check', '--record').stdout, /hello/);
  run('site', '-o', 'site');
  assert.match(repo.read('site/index.html'), /hello/);
}

test('installed copies stand alone', async (t) => {
  const folder = sandbox(t);
  const clone = buildFromClone(folder);
  clone.exec('cmake', ['--install', 'build', '--prefix', folder.path('prefix')], { status: 0 });
  clone.exec('cpack', ['--config', 'build/CPackConfig.cmake', '-B', folder.path('packages')], { status: 0 });
  for (const sources of ['clone', 'upstream']) fs.rmSync(folder.path(sources), { recursive: true });
  const built = (ending) => `packages/${fs.readdirSync(folder.path('packages')).find((name) => name.endsWith(ending))}`;

  await t.test('cmake --install', (t) => assertWorksElsewhere(t, folder.path('prefix')));

  await t.test('the tarball', (t) => {
    folder.exec('tar', ['-xf', built('.tar.gz'), '-C', folder.at('tarball').dir, '--strip-components=1'], { status: 0 });
    assertWorksElsewhere(t, folder.path('tarball'));
  });

  await t.test('the Debian package', { skip: !fs.existsSync('/etc/debian_version') }, (t) => {
    const depends = folder.exec('dpkg-deb', ['--field', built('.deb'), 'Depends'], { status: 0 }).stdout;
    for (const name of ['git', 'libgsl', 'libjansson', 'libcurl', 'libglib']) assert.ok(depends.includes(name), depends);
    folder.exec('dpkg-deb', ['--extract', built('.deb'), 'deb'], { status: 0 });
    assertWorksElsewhere(t, folder.path('deb/usr'));
  });

  await t.test('the man page covers commands and their options', () => {
    assert.match(folder.read('prefix/share/man/man1/benchgate.1'), /\.SS check\n.*\.B \\-\\-no\\-confirm\n/s);
  });

  const program = folder.path('prefix/bin/benchgate');
  const cases = [[['ch'], 'check'], [['check', '--no-c'], '--no-confirm'], [['check', '--format', 'j'], 'json']];

  await t.test('bash completes commands, options and values', () => {
    const script = `. prefix/share/bash-completion/completions/benchgate
      COMP_WORDS=("$0" "$@") COMP_CWORD=$#; _benchgate "$0"; echo "\${COMPREPLY[*]}"`;
    for (const [words, expected] of cases) {
      assert.equal(folder.exec('bash', ['-c', script, program, ...words], { status: 0 }).stdout, `${expected}\n`);
    }
  });

  await t.test('zsh completes them in a real terminal', () => {
    folder.write('zsh/.zshrc', `fpath+=(${folder.path('prefix/share/zsh/site-functions')}); autoload compinit; compinit -u`);
    // The first Tab completes the line; Ctrl-A then turns it into an echo of itself.
    const script = `zmodload zsh/zpty; zpty shell zsh -d -i
      zpty -w shell "bindkey -e"; zpty -w shell "$1"$'\\t\\C-a'"echo GOT\\"\\": "
      zpty -r shell line $'*GOT:*\\n'; print -r -- \${line##*GOT: }`;
    const env = { ZDOTDIR: folder.path('zsh'), TERM: 'xterm', PATH: `${folder.path('prefix/bin')}:${process.env.PATH}` };
    for (const [words, expected] of cases) {
      const { stdout } = folder.exec('timeout', ['60', 'zsh', '-fc', script, 'zsh', `benchgate ${words.join(' ')}`], { env, status: 0 });
      assert.equal(stdout.trim(), ['benchgate', ...words.slice(0, -1), expected].join(' '));
    }
  });
});
