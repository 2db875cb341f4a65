// Plain-number programs. Each is a list of cells whose last ends in its result, and is also plain JavaScript.
export const LOOPS = {
  "integer sum": ["let sum = 0; for (let i = 0; i < 3e8; i++) sum = (sum + i) | 0;\nsum"],
  "float sum": ["let sum = 0; for (let i = 0; i < 2e8; i++) sum += i * 0.5;\nsum"],
  "float sum in a function": [
    "function total(n) { let sum = 0; for (let i = 1; i < n; i++) sum += 1 / i; return sum; }\ntotal(1.5e8)",
  ],
  "variables of an earlier cell": [
    "let x = 0.3, sum = 0, i = 0; const rate = 3.7, steps = 6e7;",
    "while (i < steps) { x = rate * x * (1 - x); sum += x; i++; }\nsum",
  ],
  "nested loops": [
    `let count = 0;
    for (let i = 0; i < 600; i++) for (let j = 0; j < 600; j++) for (let k = 0; k < 600; k++) count ^= i * j + k;
    count`,
  ],
  "typed arrays": [
    "const n = 4096, a = new Float64Array(n).fill(1.5), b = new Float64Array(n);",
    "for (let round = 0; round < 4e4; round++) for (let i = 0; i < n; i++) b[i] += 0.5 * a[i];\nb[7]",
  ],
  "arrays of arrays": [
    `const n = 450, make = () => Array.from({ length: n }, (_, i) => Array.from({ length: n }, (_, j) => i / (j + 1.5)));
    const a = make(), b = make(), c = make();
    for (let i = 0; i < n; i++) for (let j = 0; j < n; j++) {
      let sum = 0;
      for (let k = 0; k < n; k++) sum += a[i][k] * b[j][k];
      c[i][j] = sum;
    }
    c[9][9]`,
  ],
  "function calls": [
    "const square = (x) => x * x; function mix(a, b) { return a + square(b); }",
    "let sum = 0; for (let i = 0; i < 2e8; i++) sum = mix(sum, i / 8);\nsum",
  ],
  recursion: ["function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }\nfib(37)"],
  "Math functions": [
    "let sum = 0; for (let i = 0; i < 1e8; i++) sum += Math.sqrt(i) + Math.abs(Math.floor(i / 3) - 9);\nsum",
  ],
  sieve: [
    `const limit = 1e6, composite = new Uint8Array(limit); let primes = 0;
    for (let round = 0; round < 50; round++) {
      composite.fill(0);
      for (let i = 2; i < limit; i++) {
        if (composite[i]) continue;
        primes++;
        for (let j = 2 * i; j < limit; j += i) composite[j] = 1;
      }
    }
    primes`,
  ],
  "n-body": [
    `const bodies = [1.5, 2.5, 3.5, 4.5, 5.5].map((m) => ({ x: m, y: m * m, z: 1 / m, vx: 0.1, vy: 0.2, vz: 0.3, m }));
    function advance(dt) {
      for (let i = 0; i < bodies.length; i++) for (let j = i + 1; j < bodies.length; j++) {
        const a = bodies[i], b = bodies[j], dx = a.x - b.x, dy = a.y - b.y, dz = a.z - b.z;
        const squared = dx * dx + dy * dy + dz * dz, pull = dt / (squared * Math.sqrt(squared));
        a.vx -= dx * b.m * pull; a.vy -= dy * b.m * pull; a.vz -= dz * b.m * pull;
        b.vx += dx * a.m * pull; b.vy += dy * a.m * pull; b.vz += dz * a.m * pull;
      }
      for (const body of bodies) { body.x += dt * body.vx; body.y += dt * body.vy; body.z += dt * body.vz; }
    }`,
    "for (let step = 0; step < 3e6; step++) advance(0.01);\nbodies[0].x",
  ],
  mandelbrot: [
    `let inside = 0;
    for (let row = 0; row < 1000; row++) for (let column = 0; column < 1000; column++) {
      const cx = column / 400 - 2, cy = row / 400 - 1.25;
      let x = 0, y = 0, turn = 0;
      while (turn < 300 && x * x + y * y <= 4) { const next = x * x - y * y + cx; y = 2 * x * y + cy; x = next; turn++; }
      if (turn === 300) inside++;
    }
    inside`,
  ],
};
