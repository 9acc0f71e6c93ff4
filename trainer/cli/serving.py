"""The command that serves the app."""

import click


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option("--classroom", is_flag=True, help="Open to the local network, without encryption.")
@click.option(
    "--address",
    metavar="IP|ADAPTER",
    help="With --classroom: which of this computer's addresses to show to phones.",
)
@click.option(
    "--behind-proxy",
    metavar="https://NAME",
    help="Serve this address through a reverse proxy on this machine.",
)
@click.option("--demo", is_flag=True, help="Open a simulated casino that is thrown away on exit.")
def serve(
    port: int, classroom: bool, address: str | None, behind_proxy: str | None, demo: bool
) -> None:
    """Serve the web app: to this computer alone, unless an option says otherwise."""
    from trainer.store.database import UnusableDatabaseError
    from trainer.web.serving import server
    from trainer.web.serving.listener import CannotListenError
    from trainer.web.serving.reach import BadAddressError, BehindProxy, Classroom, Reach

    if classroom and behind_proxy is not None:
        raise click.UsageError("Choose either --classroom or --behind-proxy.")
    if address is not None and not classroom:
        raise click.UsageError("--address goes with --classroom.")
    try:
        if behind_proxy is not None:
            reach: Reach = BehindProxy(behind_proxy)
        else:
            reach = Classroom(address) if classroom else Reach()
        server.serve(reach, port, demo, click.echo)
    except (BadAddressError, CannotListenError, UnusableDatabaseError, OSError) as error:
        raise click.ClickException(str(error)) from error
