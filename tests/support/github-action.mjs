// Runs action.yml as a runner would: its shell steps for real, and actions/cache on a local folder.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';

import YAML from 'yaml';

import { readOutputs } from './github-job.mjs';

/** Replaces each `${{ a.b.c }}` in `text`. What `scope` lacks is empty, as on a runner. */
export function interpolate(text, scope) {
  const lookUp = (name) => name.split('.').reduce((value, key) => value?.[key], scope) ?? '';
  return String(text).replace(/\$\{\{ (.*?) \}\}/g, (_, name) => {
    assert.match(name, /^[\w.-]+$/, 'only plain names are understood here');
    return lookUp(name);
  });
}

function interpolateAll(object = {}, scope) {
  return Object.fromEntries(Object.entries(object).map(([key, text]) => [key, interpolate(text, scope)]));
}

function shouldRun(condition, scope, status) {
  if (condition === undefined) return status === 0;
  const [, always, name, operator, literal] = /^(always\(\) && )?(\S+) ([=!]=) '(.*)'$/.exec(condition);
  const holds = (interpolate(`\${{ ${name} }}`, scope) === literal) === (operator === '==');
  return holds && (status === 0 || Boolean(always));
}

function useCache(uses, { key, path: folder }, cache) {
  const entry = path.join(cache, key);
  if (uses.startsWith('actions/cache/save@')) return fs.cpSync(folder, entry, { recursive: true });
  assert.match(uses, /^actions\/cache\/restore@/);
  if (fs.existsSync(entry)) fs.cpSync(entry, folder, { recursive: true });
}

/**
 * Runs the action in the folder `source` as a step of `job`, in the Folder `workspace`.
 * Resolves to its exit status, log, outputs and artifacts, and the folders that it added to PATH.
 */
export async function runAction({ source, cache, workspace, job, inputs = {} }) {
  const action = YAML.parse(fs.readFileSync(path.join(source, 'action.yml'), 'utf8'));
  const { GITHUB_TOKEN: token, ...env } = job.env;
  for (const name of Object.keys(inputs)) assert.ok(name in action.inputs, `no input ${name}`);
  const defaults = Object.entries(action.inputs).map(([name, input]) => [name, input.default]);
  const scope = {
    inputs: { ...interpolateAll(Object.fromEntries(defaults), { github: { token } }), ...inputs },
    steps: {},
  };
  const file = (name, content = '') => workspace.write(path.join(env.RUNNER_TEMP, name), content);
  Object.assign(env, { GITHUB_ACTION_PATH: source, GITHUB_PATH: file('path') });

  const artifacts = {};
  let log = '';
  let status = 0;
  for (const step of action.runs.steps) {
    if (!shouldRun(step.if, scope, status)) continue;
    if (step.uses) {
      const given = interpolateAll(step.with, scope);
      if (step.uses.startsWith('actions/upload-artifact@')) artifacts[given.name] = given.path;
      else useCache(step.uses, given, cache);
      continue;
    }
    assert.equal(step.shell, 'bash');
    assert.doesNotMatch(step.run, /\$\{\{/, 'inputs must reach a script through env');
    const stepEnv = { ...env, GITHUB_OUTPUT: file(`${step.id}.out`), ...interpolateAll(step.env, scope) };
    const ended = await workspace
      .at(interpolate(step['working-directory'] ?? '.', scope))
      .start(['--noprofile', '--norc', '-eo', 'pipefail', file('step.sh', step.run)], { program: 'bash', env: stepEnv });
    log += ended.stdout + ended.stderr;
    status = ended.status;
    scope.steps[step.id] = { outputs: readOutputs(stepEnv.GITHUB_OUTPUT) };
  }
  const values = Object.entries(action.outputs).map(([name, output]) => [name, output.value]);
  const outputs = interpolateAll(Object.fromEntries(values), scope);
  return { status, log, outputs, artifacts, path: workspace.read(env.GITHUB_PATH).trim() };
}
