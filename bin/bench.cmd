@"%~dp0launcher\start.cmd" bench %*
