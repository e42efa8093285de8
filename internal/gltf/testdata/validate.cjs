// Usage: node validate.cjs VALIDATOR < FILE  Prints the errors and warnings of the Khronos validator.
const {validateBytes} = require(process.argv[2]);

validateBytes(new Uint8Array(require('node:fs').readFileSync(0))).then(({issues, info}) => {
  for (const issue of issues.messages) if (issue.severity < 2) console.log(issue.code, issue.pointer, issue.message);
  console.log(`version ${info.version}`);
});
