"""Pages that frame the table, as Telegram Web and Discord's client do."""

FRAME = (
    '<body style="margin:0"><iframe src="{}" style="border:0;width:100vw;height:100vh"></iframe>'
)
DECLINED = {"code": 5000, "message": "OAuth2 Error: access_denied"}
# Discord's client, as far as its SDK can tell.
_DISCORD_CLIENT = """<meta name="viewport" content="width=device-width"><script>
addEventListener("message", async ({ data: [opcode, body], source }) => {
  const answer = (frame) => source.postMessage([1, frame], "*");
  if (opcode === 0) {
    const config = { api_endpoint: "//discord.invalid/api", environment: "test" };
    answer({ cmd: "DISPATCH", evt: "READY", nonce: null, data: { v: 1, config } });
  } else if (body.cmd === "AUTHORIZE") {
    const data = await authorize();
    answer({ cmd: body.cmd, nonce: body.nonce, evt: data.message ? "ERROR" : null, data });
  } else if (body.cmd === "AUTHENTICATE") {
    window.authenticatedWith = body.args.access_token;
  }
});
</script>"""


async def pretend(window, url, html):
    """Show this HTML as if it came from that address."""
    await window.page.route(url, lambda route: route.fulfill(body=html, content_type="text/html"))
    await window.page.goto(url)
    window.frame = await (await window.page.wait_for_selector("iframe")).content_frame()


async def open_activity(window, table_url, authorize=None):
    """``authorize`` answers each request for a code. Without it, the client never answers."""
    frame = FRAME.format(f"{table_url}?frame_id=f&instance_id=i&platform=desktop")
    if authorize:
        await window.page.expose_function("authorize", authorize)
    await pretend(window, table_url + "client", (_DISCORD_CLIENT if authorize else "") + frame)
