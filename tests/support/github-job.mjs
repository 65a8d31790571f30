// What GitHub's runner gives a step, and how it reads what the step wrote.
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const SUMMARY_MAX_BYTES = 1024 * 1024;

export class Job {
  constructor(test, github, event, payload, sha, ref) {
    const temp = mkdtempSync(join(tmpdir(), 'benchgate-job-'));
    test.after(() => rmSync(temp, { recursive: true, force: true }));
    const file = (name, content = '') => {
      writeFileSync(join(temp, name), content);
      return join(temp, name);
    };
    this.payload = payload;
    this.env = {
      CI: 'true',
      GITHUB_ACTIONS: 'true',
      GITHUB_API_URL: github.apiUrl,
      GITHUB_SERVER_URL: github.origin,
      GITHUB_REPOSITORY: github.repository.full_name,
      GITHUB_EVENT_NAME: event,
      GITHUB_EVENT_PATH: file('event.json', JSON.stringify(payload)),
      GITHUB_SHA: sha,
      GITHUB_REF: ref,
      GITHUB_HEAD_REF: payload.pull_request?.head.ref ?? '',
      GITHUB_BASE_REF: payload.pull_request?.base.ref ?? '',
      GITHUB_RUN_ID: '42',
      GITHUB_RUN_ATTEMPT: '1',
      GITHUB_STEP_SUMMARY: file('summary.md'),
      GITHUB_OUTPUT: file('output'),
      GITHUB_TOKEN: github.token,
      RUNNER_TEMP: temp,
    };
  }

  summary() {
    const summary = readFileSync(this.env.GITHUB_STEP_SUMMARY);
    assert.ok(summary.length <= SUMMARY_MAX_BYTES, 'the runner would drop this summary');
    return new TextDecoder('utf-8', { fatal: true }).decode(summary);
  }

  outputs() {
    return readOutputs(this.env.GITHUB_OUTPUT);
  }
}

/** Reads a file of `name=value` lines and `name<<DELIMITER` blocks. */
export function readOutputs(path) {
  const outputs = {};
  const lines = readFileSync(path, 'utf8').split('\n');
  while (lines.length > 0) {
    const line = lines.shift();
    if (line === '') continue;
    const [, name, operator, rest] = /^(.+?)(=|<<)(.*)$/.exec(line) ?? assert.fail(line);
    if (operator === '=') {
      outputs[name] = rest;
    } else {
      assert.ok(lines.includes(rest), `output ${name} is never closed`);
      outputs[name] = lines.splice(0, lines.indexOf(rest) + 1).slice(0, -1).join('\n');
    }
  }
  return outputs;
}

const unescape = (text) => text.replace(/%(25|0D|0A|3A|2C)/g, decodeURIComponent);

/** The workflow commands that the runner would obey in `log`, as `{name, properties, message}`. */
export function workflowCommands(log) {
  const commands = [];
  let resumeWord = null;
  for (const line of log.split(/[\r\n]/)) {
    const match =
      /^\s*::([\w-]+) ?(.*?)::(.*)$/.exec(line) ?? /##\[([\w-]+) ?(.*?)\](.*)$/.exec(line);
    if (!match) continue;
    const [, name, settings, message] = match;
    if (resumeWord) {
      if (name === resumeWord) resumeWord = null;
    } else if (name === 'stop-commands') {
      resumeWord = message;
    } else {
      const pairs = [...settings.matchAll(/(\w+)=([^,]*)/g)];
      const properties = Object.fromEntries(pairs.map(([, key, value]) => [key, unescape(value)]));
      commands.push({ name, properties, message: unescape(message) });
    }
  }
  assert.equal(resumeWord, null, 'workflow commands were left switched off');
  return commands;
}
