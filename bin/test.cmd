@"%~dp0launcher\start.cmd" test %*
