/**
 * A case: one operation with its formula, and the context that the formula can read.
 * @typedef {{ parse?: string, check?: string, evaluate?: string, roll?: string } & Record<string, any>} Case
 */

/**
 * Speaks Crossroll's protocol on stdin and stdout. Anything else that you print belongs on stderr.
 * @param {{ name: string, version: string, specVersion?: string, operations?: string[] }} greeting
 * @param {(testCase: Case) => object} answer
 */
export function serve(greeting, answer) {
  let greeted = false;
  let unfinished = '';

  /** @param {string} line */
  function reply(line) {
    if (!greeted) {
      greeted = true;
      return JSON.stringify(greeting);
    }
    const request = JSON.parse(line);
    try {
      const result = answer(request.case);
      const text = JSON.stringify({ id: request.id, answer: result });
      // JSON.stringify would hide a -0, which the spec forbids.
      return 'value' in result && Object.is(result.value, -0) ? text.replace('"value":0', '"value":-0.0') : text;
    } catch (error) {
      return JSON.stringify({ id: request.id, crash: error instanceof Error ? error.message : String(error) });
    }
  }

  // One write for each chunk of requests is many times faster than one for each line.
  process.stdin.setEncoding('utf8').on('data', (chunk) => {
    const lines = (unfinished + chunk).split('\n');
    unfinished = lines.pop() ?? '';
    process.stdout.write(lines.map((line) => reply(line) + '\n').join(''));
  });
}
