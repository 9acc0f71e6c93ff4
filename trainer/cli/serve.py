"""The command that serves the app."""

import click

from trainer.cli.messages import errors_explained


@click.command(short_help="Run the web app. Start here.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    default=8000,
    show_default=True,
    help="0 takes any that is free.",
)
@click.option("--classroom", is_flag=True, help="Let in phones on the Wi-Fi, without encryption.")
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
    """Serve the web app: to this computer alone, unless an option says otherwise.

    While there is no admin, it prints the link that makes one. Ctrl+C stops it.
    """
    from trainer.web.serving import server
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
    except BadAddressError as error:
        raise click.ClickException(str(error)) from error
    with errors_explained():
        server.serve(reach, port, demo, click.echo)
