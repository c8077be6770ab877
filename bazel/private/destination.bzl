"""The machine that the programs are for, as the attributes `gpus` and `driver` describe it."""

def destination_arguments(attributes):
    return ["--gpu=" + gpu for gpu in attributes.gpus] + (["--driver=" + attributes.driver] if attributes.driver else [])
