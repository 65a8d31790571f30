// Checks requests against GitHub's published OpenAPI description.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

import Ajv from 'ajv';
import addFormats from 'ajv-formats';

const require = createRequire(import.meta.url);
const description = JSON.parse(
  readFileSync(require.resolve('@octokit/openapi/generated/api.github.com.json'), 'utf8'),
);
const bodies = addFormats(new Ajv({ strict: false, allErrors: true }));
const queries = addFormats(new Ajv({ strict: false, allErrors: true, coerceTypes: true }));

/** A copy of `node` with every `$ref` replaced by what it points to. */
function resolve(node) {
  if (Array.isArray(node)) return node.map(resolve);
  if (node === null || typeof node !== 'object') return node;
  if (node.$ref) {
    const steps = node.$ref.split('/').slice(1);
    return resolve(steps.reduce((parent, step) => parent[step], description));
  }
  return Object.fromEntries(Object.entries(node).map(([key, value]) => [key, resolve(value)]));
}

/** GitHub ignores a misspelt key, so its schemas allow one. A test should not. */
function forbidUnknownKeys(schema) {
  if (schema.items) forbidUnknownKeys(schema.items);
  if (schema.properties) {
    schema.additionalProperties = false;
    Object.values(schema.properties).forEach(forbidUnknownKeys);
  }
  return schema;
}

function compile(method, template) {
  const operation = description.paths[template][method.toLowerCase()];
  const parameters = resolve(operation.parameters ?? []).filter((each) => each.in === 'query');
  const properties = Object.fromEntries(parameters.map(({ name, schema }) => [name, schema]));
  const body = resolve(operation.requestBody)?.content['application/json'].schema;
  return {
    query: queries.compile({ type: 'object', properties, additionalProperties: false }),
    body: bodies.compile(body ? forbidUnknownKeys(body) : { type: 'null' }),
  };
}

const compiled = new Map();

/** What the description objects to in a request to the operation at `template`, as sentences. */
export function schemaObjections(template, { method, query, body }) {
  const key = `${method} ${template}`;
  if (!compiled.has(key)) compiled.set(key, compile(method, template));
  return Object.entries({ query: { ...query }, body }).flatMap(([part, value]) => {
    const validate = compiled.get(key)[part];
    if (validate(value)) return [];
    return validate.errors.map(
      (error) => `${part}${error.instancePath} ${error.message} ${JSON.stringify(error.params)}`,
    );
  });
}
