"""What an app may ask of the device: sound, files, the network, alarms and the clipboard."""
