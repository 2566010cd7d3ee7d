const RETRY_MS = 1000;

export async function post(route, act) {
  const response = await fetch(route, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(act),
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

// Yields each new state of the world, or null while the server is away.
export async function* states() {
  let seen = -1;
  for (;;) {
    const state = await fetch(`state?seen=${seen}`)
      .then((response) => (response.ok ? response.json() : null))
      .catch(() => null);
    seen = state?.version ?? -1;
    yield state;
    if (!state) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
