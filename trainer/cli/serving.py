"""The command that serves the app."""

import click


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option("--demo", is_flag=True, help="Open a simulated casino that is thrown away on exit.")
def serve(host: str, port: int, demo: bool) -> None:
    """Serve the web app."""
    from trainer.store.database import UnusableDatabaseError
    from trainer.web import server

    try:
        server.serve(host, port, demo, click.echo)
    except (server.CannotListenError, UnusableDatabaseError, OSError) as error:
        raise click.ClickException(str(error)) from error
