import "./quantum-answer.js";

const REPLY = `root = Answer([bell, counts, check])
\`\`\`qasm bell
OPENQASM 3.0;
qubit[2] q;
bit[2] c;
h q[0];
cx q[0], q[1];
c = measure q;
\`\`\`
counts = Histogram(@Sample(bell, 1000))
check = Verdict(@Check(bell, {"00": 0.5, "11": 0.5}))
`;

/** Stands where your model's stream would. */
async function* tokens() {
  for (const token of REPLY.match(/.{1,4}/gs)) {
    await new Promise((resolve) => setTimeout(resolve, 15));
    yield token;
  }
}

const answer = document.querySelector("quantum-answer");
for await (const token of tokens()) answer.push(token);
await answer.finish();
