@rem bin\kiwf COMMAND ...: run the kiwf command from this checkout, on Windows.
@"%~dp0launcher\start.cmd" kiwf %*
