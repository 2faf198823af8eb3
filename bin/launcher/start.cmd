@echo off
rem Finds a Python that will do, by running each: the Microsoft Store's python.exe may be none.
rem It must be for x64, which ARM computers run too. Some packages are built for no other.
setlocal
set "found="
for %%P in ("py -3" python python3 "py -3.15" "py -3.14" "py -3.13" "py -3.12" "py -3.11") do if not defined found call :try %%P
if not defined found goto none
%found% "%~dp0..\launch.py" %*
exit /b %errorlevel%

:try
call %~1 -c "import sys; sys.exit(sys.version_info[1] not in range(11, 99) or 'AMD64' not in sys.version)" <nul >nul 2>nul
if "%errorlevel%"=="0" set "found=%~1"
exit /b 0

:none
echo KIWF Table needs Python 3.11 or newer. Get it at https://www.python.org/downloads/windows/ 1>&2
echo Choose "Windows installer (64-bit)", even on an ARM computer. Then start this again. 1>&2
exit /b 2
