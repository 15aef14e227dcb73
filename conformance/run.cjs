// Runs storyboards as `adcp storyboard run --file` does, but in one process: most of a run's time
// goes to compiling schemas. Takes FILE PROTOCOL URL TOKEN EXPECTED for each run.
const { createRequire } = require('node:module');
const { basename, resolve } = require('node:path');

const { loadStoryboardFile, runStoryboard } = createRequire(resolve('examples/seller/package.json'))('@adcp/sdk/testing');

/** Reports whether the counts are as expected. A run in which every step is skipped counts as passed to the runner. */
async function run(file, protocol, url, token, expected) {
  const options = { protocol, allow_http: true, auth: { type: 'bearer', token } };
  const report = await runStoryboard(url, loadStoryboardFile(file), options);
  const counts = `${report.passed_count} passed, ${report.failed_count} failed, ${report.skipped_count} skipped`;
  console.log(`${basename(file, '.yaml')} over ${protocol.toUpperCase()}: ${counts}`);
  if (counts === expected) return true;

  console.error(`  expected ${expected}`);
  for (const step of report.phases.flatMap(phase => phase.steps).filter(step => step.skipped || !step.passed)) {
    const failed = (step.validations ?? []).filter(check => !check.passed).map(check => check.error);
    console.error(`  ${step.step_id}: ${[step.skip_reason, step.error, ...failed].filter(Boolean).join('; ')}`);
  }
  return false;
}

async function main(args) {
  let passed = args.length > 0;
  while (args.length > 0) passed = (await run(...args.splice(0, 5))) && passed;
  process.exit(passed ? 0 : 1);
}

void main(process.argv.slice(2));
