// The module map in src/main.c is true.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';

import { projectRoot } from '../support/sandbox.mjs';

const read = (file) => fs.readFileSync(`${projectRoot}src/${file}`, 'utf8');
const layers = [...read('main.c').matchAll(/^ \* {3}(\w+)\//gm)].map((match) => match[1]);
const sources = fs.readdirSync(`${projectRoot}src`, { recursive: true }).filter((file) => /\/.*\.(c|h|cpp)$/.test(file));
const moduleOf = (file) => file.split('/')[0];

test('every module is on the map', () => {
  assert.deepEqual(new Set(sources.map(moduleOf)), new Set(layers));
});

test('includes point down the map', () => {
  for (const file of sources) {
    for (const [, header] of read(file).matchAll(/^#include "(\w+\/.*)"/gm)) {
      assert.ok(layers.indexOf(moduleOf(header)) >= layers.indexOf(moduleOf(file)), `${file} includes ${header}`);
    }
  }
});

test('only github includes libcurl', () => {
  const users = sources.filter((file) => read(file).includes('<curl/'));
  assert.deepEqual(new Set(users.map(moduleOf)), new Set(['github']));
});
