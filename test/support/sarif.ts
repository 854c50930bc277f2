import assert from 'node:assert/strict';
import schema from '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json';
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';

const ajv = new Ajv({ strict: false, unicodeRegExp: false });
addFormats(ajv);

/** The one run of a log, which must be valid by the SARIF 2.1.0 schema. */
export function validSarifRun(text: string) {
  const log = JSON.parse(text);
  const run = log.runs?.[0];
  assert.ok(ajv.validate(schema, log), ajv.errorsText());
  return run;
}
