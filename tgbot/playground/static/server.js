// The page's two requests: what a player sees, and what they do.

const RETRY_MS = 1000;

export async function act(action) {
  try {
    const reply = await fetch("/act", { method: "POST", body: JSON.stringify(action) });
    return { ok: reply.ok, ...(await reply.json()) };
  } catch {
    return { ok: false, toast: "The playground did not take that. Is it still running?" };
  }
}

// Call `show` with each new view of a player's, or with null while there is no answer.
export async function watch(player, show, signal) {
  let since = "";
  while (!signal.aborted) {
    let view;
    try {
      const reply = await fetch(`/view?${new URLSearchParams({ player, since })}`, { signal });
      if (reply.status === 204) continue;
      view = await reply.json();
    } catch {
      view = null;
    }
    if (signal.aborted) return;
    since = view?.revision ?? "";
    show(view);
    if (!view) await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}
