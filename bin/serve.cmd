@rem bin\serve [--demo] [--lan] [--port N]: install, migrate and serve, on Windows.
@"%~dp0launcher\start.cmd" kiwf serve %*
