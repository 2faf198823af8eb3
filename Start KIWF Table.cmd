@echo off
rem Double-click this on Windows. The window stays open after a failure, so that it can be read.
setlocal
title KIWF Table
if not exist "%~dp0bin\serve.cmd" goto alone
call "%~dp0bin\serve.cmd"
set "status=%errorlevel%"
if not "%status%"=="0" pause
exit /b %status%

:alone
echo This file needs the rest of its folder. Extract the whole zip, and start it from there.
pause
exit /b 2
